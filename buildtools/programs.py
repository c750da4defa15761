"""What Python's packages cannot bring: browsers, a virtual desktop, Qt's libraries and Node.js."""

import json
import os
import platform
import shutil
import sys
from pathlib import Path

from buildtools import apt
from buildtools.shell import ROOT, TOOLS, BuildError, add_to_path, call, output_of, say, succeeds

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
OLDEST_NODE = (20, 19)


def install_qt_libraries() -> None:
    if apt.is_available():
        _install_if_allowed(QT_LIBRARIES)


def install_for_tests(python: Path) -> None:
    """Install what can be installed, and name the rest. In CI, where no test may skip for it, that fails."""
    if apt.is_available():
        # Ubuntu's browsers are snaps, which cannot read the tests' temporary folders.
        is_debian = platform.freedesktop_os_release()["ID"] == "debian"
        browsers = ["chromium", "firefox-esr"] if is_debian else []
        _install_if_allowed([*QT_LIBRARIES, *TEST_PROGRAMS, *browsers, "fonts-dejavu-core"])
    if not _on_path("chromium", "chromium-browser"):
        say("Installing Playwright's Chromium")
        if not succeeds(python, "-m", "playwright", "install", "--no-shell", "chromium"):
            raise BuildError("The tests need Chromium. Install it, and put it on PATH as `chromium`.")
    if not _on_path("geckodriver"):
        _install_from_conda_forge("geckodriver")
    if _missing_for_firefox():
        _download_with_selenium(python)

    missing = _missing_for_firefox()
    if sys.platform == "linux":
        missing += [program for program in TEST_PROGRAMS.values() if not _on_path(program)]
    if missing:
        problem = f"Could not install {', '.join(missing)}: please do, and put each on PATH."
        if os.environ.get("CI"):
            raise BuildError(problem)
        say(f"{problem} Until then, the tests that need them are skipped.")


def install_javascript_checks() -> None:
    if not _has_node():
        _install_from_conda_forge("nodejs")
    if not _has_node():
        version = ".".join(map(str, OLDEST_NODE))
        raise BuildError(f"Linting needs Node.js {version} or later, with npm: see https://nodejs.org/")
    installed = ROOT / "node_modules" / ".package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < (ROOT / "package-lock.json").stat().st_mtime:
        say("Installing eslint, tsc and web-ext")
        call("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
    add_to_path(ROOT / "node_modules" / ".bin")


def _on_path(*names: str) -> str | None:
    return next(filter(None, map(shutil.which, names)), None)


def _missing_for_firefox() -> list[str]:
    found = {"firefox": _on_path("firefox-esr", "firefox"), "geckodriver": _on_path("geckodriver")}
    return [name for name, path in found.items() if not path]


def _has_node() -> bool:
    version = output_of("node", "--version") if _on_path("node") and _on_path("npm") else ""
    return tuple(map(int, version.lstrip("v").split(".")[:2])) >= OLDEST_NODE if version else False


def _install_if_allowed(packages: list[str]) -> None:
    """Without root, carry on: what is wanted may be there under another name."""
    try:
        apt.install(packages)
    except BuildError as error:
        say(str(error))


def _install_from_conda_forge(package: str) -> None:
    """Where the machine has a conda client."""
    prefix = TOOLS / package
    if not prefix.exists() and (conda := _on_path("micromamba", "mamba", "conda")):
        say(f"Installing {package} from conda-forge into {prefix}")
        channel = ["--override-channels", "--channel", "conda-forge"]
        if not succeeds(conda, "create", "--yes", "--quiet", "--prefix", prefix, *channel, package):
            shutil.rmtree(prefix, ignore_errors=True)
    # Conda's layout for programs differs on Windows.
    add_to_path(*filter(Path.is_dir, [prefix / "bin", prefix / "Scripts", prefix]))


def _download_with_selenium(python: Path) -> None:
    """Selenium Manager finds or downloads Mozilla's own builds of Firefox and geckodriver."""
    say("Looking for Firefox and geckodriver with Selenium Manager")
    script = (
        "import json, sys; from selenium.webdriver.common.selenium_manager import SeleniumManager;"
        "print(json.dumps(SeleniumManager().binary_paths(sys.argv[1:])))"
    )
    options = ["--browser", "firefox", "--avoid-stats", "--cache-path", str(TOOLS / "selenium")]
    if found := json.loads(output_of(python, "-c", script, *options) or "{}"):
        add_to_path(Path(found["browser_path"]).parent, Path(found["driver_path"]).parent)
