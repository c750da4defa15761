"""Opening the local page in the user's browser."""

import contextlib
import os
import sys
import threading
import webbrowser

_finding_browsers = threading.Lock()


def open_in_browser(url: str) -> bool:
    """Whether a browser was started."""
    # With no display, webbrowser would hand the terminal to a text browser, which cannot run the page.
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        return False
    # webbrowser finds the browsers on first use, and meanwhile tells other threads that there are none.
    with _finding_browsers, contextlib.suppress(webbrowser.Error):
        webbrowser.get()
    return webbrowser.open(url)
