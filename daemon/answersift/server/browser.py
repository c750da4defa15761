"""Opening the local page in the user's browser.

Other users can read a browser's command line. So it names a file that only this user can read, and
the file leads on to the address with the ticket.
"""

import contextlib
import hashlib
import html
import os
import sys
import tempfile
import threading
import webbrowser
from pathlib import Path

from answersift.server.protocol import ticket_of
from answersift.user.home import SaveError, write_atomically

_REDIRECT = """<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url={url}">
<title>AnswerSift</title>
<a href="{url}">Open AnswerSift</a>
"""

_finding_browsers = threading.Lock()


def open_in_browser(url: str) -> bool:
    """Whether a browser was started."""
    # With no display, webbrowser would hand the terminal to a text browser, which cannot run the page.
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        return False
    redirect = _redirect_path(ticket_of(url))
    try:
        write_atomically(redirect, _REDIRECT.format(url=html.escape(url)))
    except SaveError:
        return False
    # webbrowser finds the browsers on first use, and meanwhile tells other threads that there are none.
    with _finding_browsers, contextlib.suppress(webbrowser.Error):
        webbrowser.get()
    return webbrowser.open(redirect.as_uri())


def remove_redirect(ticket: str) -> None:
    with contextlib.suppress(OSError):
        _redirect_path(ticket).unlink()


def _redirect_path(ticket: str) -> Path:
    """Named after the ticket, so that the daemon can remove a file that a second launch wrote."""
    # Ubuntu's browsers are snaps, which see neither the temporary folder nor hidden ones.
    folder = Path.home() if os.access(Path.home() / "snap", os.F_OK) else Path(tempfile.gettempdir())
    return folder / f"answersift-{hashlib.sha256(ticket.encode()).hexdigest()[:24]}.html"
