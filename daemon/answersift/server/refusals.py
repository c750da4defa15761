"""The API's errors: always JSON that names the cause."""

from answersift.formats.thread import MAX_REQUEST_BYTES
from answersift.server.messages import Error

TOO_LARGE = f"The request is over the limit of {MAX_REQUEST_BYTES // 2**20} MiB."
_CODES = {
    400: "invalid",
    401: "unauthorized",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    409: "conflict",
    413: "too_large",
    423: "paused",
    429: "busy",
    431: "too_large",
    503: "unavailable",
}


def error_body(status: int, message: str) -> Error:
    return {"error": message, "code": _CODES.get(status, "internal" if status >= 500 else "invalid")}
