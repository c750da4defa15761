"""Opening the local page in the user's browser."""

import os
import sys
import webbrowser


def open_in_browser(url: str) -> bool:
    """Whether a browser was started."""
    # With no display, webbrowser would hand the terminal to a text browser, which cannot run the page.
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        return False
    return webbrowser.open(url)
