"""Stops work whose client has left, such as the analysis of a tab that was closed."""

from collections.abc import Callable

from flask import request
from werkzeug.exceptions import RequestTimeout


def request_checkpoint() -> Callable[[], None]:
    """A function for long work to call now and then. It raises once this request's client has left."""
    has_left = request.environ["waitress.client_disconnected"]

    def checkpoint() -> None:
        if has_left():
            raise RequestTimeout("The client closed the connection.")

    return checkpoint
