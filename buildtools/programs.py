"""What Python's packages cannot bring: browsers, a virtual desktop, Qt's libraries and JavaScript's checks.

Each has one source on each system. What that cannot give is named, for the user to install.
"""

import os
import platform
import shutil
import sys
from pathlib import Path

from buildtools import apt
from buildtools.shell import ROOT, TOOLS, BuildError, add_to_path, call, say

QT_LIBRARIES = [
    "libasound2t64 | libasound2",
    "libdbus-1-3",
    "libegl1",
    "libfontconfig1",
    "libgbm1",
    "libgl1",
    "libglib2.0-0t64 | libglib2.0-0",
    "libgssapi-krb5-2",
    "libnss3",
    "libx11-xcb1",
    "libxcb-cursor0",
    "libxcb-dri3-0",
    "libxcb-icccm4",
    "libxcb-keysyms1",
    "libxcb-randr0",
    "libxcb-shape0",
    "libxcb-sync1",
    "libxcb-xfixes0",
    "libxcomposite1",
    "libxdamage1",
    "libxkbcommon-x11-0",
    "libxkbfile1",
    "libxrandr2",
    "libxtst6",
]
# The Linux programs that tests run, by their Debian package.
TEST_PROGRAMS = {
    "git": "git",
    "openbox": "openbox",
    "strace": "strace",
    "trayer": "trayer",
    "xclip": "xclip",
    "xdotool": "xdotool",
    "xvfb": "Xvfb",
}


def install_qt_libraries() -> None:
    _install_with_apt(QT_LIBRARIES)


def install_for_app() -> None:
    _install_with_apt([*QT_LIBRARIES, "binutils", "gcc", "icu-devtools"])


def install_for_tests(python: Path) -> None:
    """In CI, where no test may skip for want of a program, a missing one is an error."""
    # Ubuntu's browsers are snaps, which cannot read the tests' temporary folders.
    is_debian = apt.is_available() and platform.freedesktop_os_release()["ID"] == "debian"
    browsers = ["chromium", "firefox-esr"] if is_debian else []
    _install_with_apt([*QT_LIBRARIES, *TEST_PROGRAMS, *browsers, "fonts-dejavu-core"])
    if not is_debian and not shutil.which("chromium"):
        call(python, "-m", "playwright", "install", "--no-shell", "chromium")
    _install_geckodriver()

    wanted = ["firefox", "geckodriver", *(TEST_PROGRAMS.values() if sys.platform == "linux" else [])]
    if missing := [program for program in wanted if not shutil.which(program)]:
        problem = f"Could not install {', '.join(missing)}: please do, and put each on PATH."
        if os.environ.get("CI"):
            raise BuildError(problem)
        say(f"{problem} Until then, the tests that need them are skipped.")


def install_javascript_tools() -> None:
    if not shutil.which("npm"):
        raise BuildError("This needs Node.js 20.19 or later, with npm: see https://nodejs.org/")
    installed = ROOT / "node_modules" / ".package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < (ROOT / "package-lock.json").stat().st_mtime:
        say("Installing esbuild, eslint, tsc and web-ext")
        call("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
    add_to_path(ROOT / "node_modules" / ".bin")


def _install_with_apt(packages: list[str]) -> None:
    """Without root, carry on: what is wanted may be there under another name."""
    if apt.is_available():
        try:
            apt.install(packages)
        except BuildError as error:
            say(str(error))


def _install_geckodriver() -> None:
    """Debian has no package of it."""
    prefix = TOOLS / "geckodriver"
    add_to_path(prefix / "bin")
    if not shutil.which("geckodriver") and shutil.which("micromamba"):
        say(f"Installing geckodriver from conda-forge into {prefix}")
        channel = ["--override-channels", "--channel", "conda-forge"]
        call("micromamba", "create", "--yes", "--quiet", "--prefix", prefix, *channel, "geckodriver")
