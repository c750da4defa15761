"""The HTTP API. One table drives both the routing and the OpenAPI description."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, cast, get_args

import msgspec
from flask import current_app, g, request
from werkzeug.exceptions import (
    BadRequest,
    Conflict,
    Forbidden,
    Locked,
    NotFound,
    RequestEntityTooLarge,
    TooManyRequests,
    Unauthorized,
)

from answersift.formats.analysis import Analysis, Strictness
from answersift.formats.category_file import TEMPLATE
from answersift.formats.errors import AnswerSiftError
from answersift.formats.thread import Thread, load_json
from answersift.server import messages, protocol
from answersift.server.abandoned import request_checkpoint
from answersift.server.guards import from_extension
from answersift.server.memory import released_after
from answersift.server.pairing import Browser, Request
from answersift.server.service import Caller, Service
from answersift.user.firefox_copy import write_firefox_copy
from answersift.user.home import StoredFileError, read_stored
from answersift.user.installation import command
from answersift.user.settings import categories_path, load_settings, save_categories, settings_path

MAX_ANONYMOUS_BYTES = 4096
_saving_categories = threading.Lock()

Handler = TypeVar("Handler", bound=Callable[..., object])
Body = TypeVar("Body")


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    caller: Caller
    handler: Callable[..., object]
    body: type | None
    reply: type
    query: dict[str, object]


ROUTES: list[Route] = []


def route(
    method: str, path: str, caller: Caller, *, reply: type, body: type | None = None, **query: object
) -> Callable[[Handler], Handler]:
    """Add a handler to the table. Its docstring becomes the summary in the OpenAPI description."""

    def register(handler: Handler) -> Handler:
        ROUTES.append(Route(method, path, caller, handler, body, reply, query))
        return handler

    return register


def _read(kind: type[Body]) -> Body:
    if g.caller is Caller.ANYONE and (request.content_length or 0) > MAX_ANONYMOUS_BYTES:
        raise RequestEntityTooLarge(f"Without a token, a request may hold {MAX_ANONYMOUS_BYTES} bytes.")
    try:
        return msgspec.convert(load_json(request.get_data(cache=False)), kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadRequest(f"Not a valid request: {error}") from None


@route("GET", "/v1/health", Caller.ANYONE, reply=messages.Health)
def health(service: Service) -> messages.Health:
    """Name the product, its API version and the command that starts it."""
    return {
        "product": protocol.PRODUCT,
        "api": protocol.API_VERSION,
        "version": service.version,
        "command": command(),
    }


@route("POST", "/v1/analyze", Caller.BROWSER, body=Thread, reply=Analysis, strictness=Strictness)
def analyze(service: Service) -> Analysis:
    """Judge the answers, spam and questions of a thread."""
    if service.paused and g.caller is Caller.BROWSER:
        raise Locked("AnswerSift is paused.")
    strictness = request.args.get("strictness", "default")
    if strictness not in get_args(Strictness):
        raise BadRequest(f"`strictness` must be one of {', '.join(get_args(Strictness))}.")
    thread = load_json(request.get_data(cache=False))
    with released_after():
        return service.analyzer.get().analyze(
            thread, strictness=cast(Strictness, strictness), checkpoint=request_checkpoint()
        )


@route("POST", "/v1/split", Caller.OWNER, body=messages.Text, reply=messages.Split)
def split(service: Service) -> dict[str, Any]:
    """Split pasted text into threads, and list the lines that are in no post."""
    from answersift.importing.paste import split_paste  # Slow to import.

    return split_paste(_read(messages.Text).text)._asdict()


@route("GET", "/v1/workspace", Caller.OWNER, reply=messages.Workspace)
def get_workspace(service: Service) -> messages.Workspace:
    """Read what the desktop window held when it was closed."""
    return {"work": current_app.extensions.get("workspace")}


@route("PUT", "/v1/workspace", Caller.OWNER, body=messages.Workspace, reply=messages.Kept)
def put_workspace(service: Service) -> messages.Kept:
    """Keep the desktop window's text in memory, until the daemon ends."""
    current_app.extensions["workspace"] = work = _read(messages.Workspace)["work"]
    return {"kept": work is not None}


@route("POST", "/v1/proof", Caller.ANYONE, body=messages.Challenge, reply=messages.Proof)
def prove(service: Service) -> messages.Proof:
    """Prove that the daemon on this port holds a client's secret."""
    challenge = _read(messages.Challenge)
    browser = None
    if challenge.client != protocol.OWNER and (browser := service.pairings.find(challenge.client)) is None:
        raise NotFound("This browser is not paired.")
    if isinstance(browser, Browser) and service.analyzer.problems and not service.analyzer.ready:
        # Tries again, and otherwise tells the extension why the models do not load.
        service.analyzer.get()
    secret = browser.secret if browser else service.token
    return {
        "run": service.run,
        "proof": protocol.proof(secret, service.port, service.run, challenge.nonce),
        "state": "pending" if isinstance(browser, Request) else "paused" if service.paused else "ready",
    }


@route("POST", "/v1/browsers", Caller.ANYONE, body=messages.PairingRequest, reply=messages.PendingBrowser)
def ask_to_pair(service: Service) -> messages.PendingBrowser:
    """Ask the user to approve a browser extension."""
    if not from_extension():
        raise Forbidden("Only a browser extension may ask to pair.")
    asked = _read(messages.PairingRequest)
    # A request that a damaged file would keep from being approved is refused now, with the cause.
    service.pairings.browsers()
    pending = service.pairings.ask(asked.name, asked.secret)
    if pending is None:
        raise TooManyRequests("Too many pairing requests are waiting. Deny them on AnswerSift's page.")
    service.changes.announce()
    if not service.changes.raise_window():
        service.open_page()
    return {"id": pending.id, "name": pending.name, "code": pending.code}


@route("PUT", "/v1/browsers/<id>", Caller.OWNER, reply=messages.Status)
def approve(service: Service, id: str) -> messages.Status:
    """Approve a pairing request."""
    if not service.pairings.approve(id):
        raise NotFound("This pairing request has expired. Click Pair in the extension again.")
    return _changed(service)


@route("DELETE", "/v1/browsers/<id>", Caller.OWNER, reply=messages.Status)
def revoke(service: Service, id: str) -> messages.Status:
    """Deny a pairing request, or revoke a paired browser."""
    if not service.pairings.remove(id):
        raise NotFound("There is no such browser.")
    return _changed(service)


@route("PUT", "/v1/pause", Caller.OWNER, body=messages.Pause, reply=messages.Status)
def pause(service: Service) -> messages.Status:
    """Stop or resume analysing for paired browsers."""
    service.paused = _read(messages.Pause).paused
    return _changed(service)


def _changed(service: Service) -> messages.Status:
    service.changes.announce()
    return service.status()


@route("GET", "/v1/status", Caller.OWNER, reply=messages.Status, after=int, window=int)
def status(service: Service) -> messages.Status:
    """Report the daemon's state; with `after`, once its revision has moved on."""
    if "after" in request.args:
        after = request.args.get("after", type=int)
        if after is None:
            raise BadRequest("`after` must be a revision number.")
        has_left = request.environ["waitress.client_disconnected"]
        if not service.changes.wait(after, has_left, window="window" in request.args):
            raise TooManyRequests("AnswerSift's page is open in too many tabs. Close some.")
    return service.status()


@route("POST", "/v1/window", Caller.OWNER, reply=messages.Raised)
def raise_window(service: Service) -> messages.Raised:
    """Ask the desktop window, if there is one, to show itself."""
    return {"raised": service.changes.raise_window()}


@route("POST", "/v1/firefox-copy", Caller.OWNER, reply=messages.WrittenFile)
def copy_for_firefox(service: Service) -> messages.WrittenFile:
    """Write a current copy of the extension for Firefox into the user's folder."""
    return {"path": str(write_firefox_copy())}


@route("POST", "/v1/tickets", Caller.OWNER, reply=messages.Address)
def issue_ticket(service: Service) -> messages.Address:
    """Make an address that signs in to the local page, once."""
    return {"url": service.page_url()}


@route("POST", "/v1/session", Caller.ANYONE, body=messages.Ticket, reply=messages.Session)
def sign_in(service: Service) -> messages.Session:
    """Exchange a ticket for a bearer session that ends with the daemon."""
    session = service.sessions.redeem(_read(messages.Ticket).ticket)
    if session is None:
        raise Unauthorized(
            f"This link has been used or is too old. Run `{command()}` to open the page again."
        )
    return {"session": session}


@route("GET", "/v1/categories", Caller.OWNER, reply=messages.Categories)
def get_categories(service: Service) -> messages.Categories:
    """Read the user's question categories."""
    return {"text": read_stored(categories_path()) or TEMPLATE, "path": str(categories_path())}


@route("PUT", "/v1/categories", Caller.OWNER, body=messages.CategoriesChange, reply=messages.Categories)
def put_categories(service: Service) -> messages.Categories:
    """Save and use question categories. A mistake is named by its line."""
    change = _read(messages.CategoriesChange)
    with _saving_categories:
        if change.previous not in (None, get_categories(service)["text"]):
            raise Conflict("The categories were changed elsewhere in the meantime.")
        save_categories(change.text.removeprefix("\ufeff"))
        service.changes.announce()
        return get_categories(service)


@route("GET", "/v1/settings", Caller.OWNER, reply=messages.StoredSettings)
def get_settings(service: Service) -> dict[str, Any]:
    """Read the settings file."""
    return {**msgspec.structs.asdict(load_settings()), "path": str(settings_path())}


@route("PUT", "/v1/settings", Caller.OWNER, body=messages.SettingsChange, reply=messages.StoredSettings)
def put_settings(service: Service) -> dict[str, Any]:
    """Change settings. The port applies from the next start."""
    settings = msgspec.structs.replace(load_settings(), **msgspec.to_builtins(_read(messages.SettingsChange)))
    try:
        service.analyzer.adopt(settings)
    except StoredFileError:
        raise
    except AnswerSiftError as error:
        raise BadRequest(str(error)) from None
    return get_settings(service)


@route("GET", "/v1/model", Caller.OWNER, reply=messages.Model)
def model(service: Service) -> dict[str, Any]:
    """Describe the models in use."""
    return service.analyzer.get().about
