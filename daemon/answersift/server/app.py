"""The Flask application: guards, routes, files and errors put together."""

import json
from collections.abc import Callable
from pathlib import Path

from flask import Flask, Response, g, request, send_from_directory
from werkzeug.exceptions import Forbidden, HTTPException, NotFound, Unauthorized

from answersift.formats.errors import AnswerSiftError, CategoryFileError, ThreadError
from answersift.server.abandoned import request_checkpoint
from answersift.server.guards import RESPONSE_HEADERS, refuse_web_pages
from answersift.server.logs import log, log_path
from answersift.server.openapi import describe
from answersift.server.refusals import error_body
from answersift.server.routes import ROUTES, Route
from answersift.server.service import Caller, Service
from answersift.user.home import StoredFileError
from answersift.user.installation import command

PAGE_FOLDER = Path(__file__).parents[1] / "page"
# Not the system's table: on Windows it may call scripts plain text, which browsers refuse as modules.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def create_app(service: Service) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["PROVIDE_AUTOMATIC_OPTIONS"] = False
    app.before_request(lambda: refuse_web_pages(service.port))
    app.after_request(_add_headers)
    app.register_error_handler(Exception, _explain)
    for route in ROUTES:
        app.add_url_rule(route.path, route.handler.__name__, _view(service, route), methods=[route.method])
    app.add_url_rule("/v1/openapi.json", "openapi", lambda: _json(describe(service)))
    app.add_url_rule("/", "index", lambda: _file(PAGE_FOLDER, "index.html"))
    app.add_url_rule("/page/<path:name>", "page", lambda name: _file(PAGE_FOLDER, name))
    app.add_url_rule("/extension/<path:name>", "extension", lambda name: _file(service.extension, name))
    return app


def _view(service: Service, route: Route) -> Callable[..., Response]:
    def view(**parts: str) -> Response:
        scheme, _, bearer = request.headers.get("Authorization", "").partition(" ")
        g.caller = service.identify(bearer.strip()) if scheme.lower() == "bearer" else Caller.ANYONE
        if g.caller < route.caller:
            if g.caller is Caller.BROWSER:
                raise Forbidden("A paired browser may only have threads analysed.")
            raise Unauthorized(
                "The token is missing or wrong. Send `Authorization: Bearer TOKEN`; "
                f"`{command('token')}` prints it."
            )
        with service.turn_for(request.content_length or 0, request_checkpoint()):
            return _json(route.handler(service, **parts))

    return view


def _json(body: object, status: int = 200) -> Response:
    # The standard encoder, because it can write half of a surrogate pair.
    return Response(json.dumps(body, separators=(",", ":")), status, content_type="application/json")


def _file(folder: Path, name: str) -> Response:
    media_type = MEDIA_TYPES.get(Path(name).suffix, "text/plain")
    return send_from_directory(folder, name, mimetype=media_type, conditional=False, etag=False)


def _add_headers(response: Response) -> Response:
    response.headers.update(RESPONSE_HEADERS)
    if response.status_code == Unauthorized.code:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _explain(error: Exception) -> Response:
    match error:
        case NotFound() if error.description == NotFound.description:
            status, message = 404, "There is nothing at this path. /v1/openapi.json lists the API."
        case HTTPException():
            status, message = error.code or 500, error.description or error.name
        case ThreadError() | CategoryFileError():
            status, message = 400, str(error)
        case StoredFileError():
            status, message = 409, str(error)
        case AnswerSiftError():
            status, message = 503, str(error)
        case _:
            log.error("The route %s failed", request.endpoint, exc_info=error)
            status, message = 500, f"AnswerSift hit a bug ({type(error).__name__}); see {log_path()}."
    response = _json(error_body(status, message), status)
    if allowed := getattr(error, "valid_methods", None):
        response.headers["Allow"] = ", ".join(allowed)
    return response
