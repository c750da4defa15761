"""The commands of build.py."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from buildtools import linux_app, programs
from buildtools.archives import BROWSERS, write_archive
from buildtools.environments import finetuning_python, main_environment, sync, uv
from buildtools.joined_scripts import write_joined_scripts
from buildtools.shell import BUILD, DIST, ROOT, TOOLS, BuildError, add_to_path, call, say, succeeds

_DEVELOPMENT = ("--extra", "desktop", "--extra", "training")
# The browsers' tests mostly wait. A file's tests stay together, since they share its browser.
_TWO_AT_A_TIME = ("--numprocesses=2", "--dist=loadfile")


def run(arguments: list[str]) -> int:
    wants_window = "desktop" in arguments
    python = sync(main_environment(), "--no-dev", *(["--extra", "desktop"] if wants_window else []))
    if wants_window:
        programs.install_qt_libraries()
    return _hand_over(python, "-P", "-m", "answersift", *arguments)


def train(arguments: list[str]) -> int:
    python = sync(main_environment(), "--no-dev", "--extra", "training")
    return _hand_over(python.with_name("answersift-train"), *arguments)


def test(arguments: list[str]) -> int:
    if arguments == ["--finetune"]:
        # The shared fixtures need the browsers' libraries, which that environment lacks.
        networks = ROOT / "tests/training/test_encoders.py"
        return _hand_over(finetuning_python(), "-m", "pytest", "--noconftest", networks)
    python = sync(main_environment(), *_DEVELOPMENT)
    if "--quick" not in arguments:
        programs.install_for_tests(python)
    add_to_path(uv().parent, python.parent)
    if corpora := os.environ.get("ANSWERSIFT_DATA"):
        os.environ["ANSWERSIFT_DATA"] = str(Path(corpora).resolve())
    os.chdir(ROOT)
    return _hand_over(python, "-m", "pytest", *(arguments or _TWO_AT_A_TIME))


def lint() -> None:
    sync(main_environment(), *_DEVELOPMENT)
    programs.install_javascript_tools()
    firefox_archive = write_archive("firefox", BUILD)
    checks: dict[str, list[str | Path]] = {
        "uv.lock": [uv(), "lock", "--check"],
        "ruff check": ["ruff", "check"],
        "ruff format": ["ruff", "format", "--check"],
        "mypy": ["mypy"],
        "import-linter": ["lint-imports", "--no-logo", "--no-cache"],
        "eslint": ["eslint", "--max-warnings=0"],
        "tsc": ["tsc"],
        "web-ext lint": ["web-ext", "lint", "--no-config-discovery", "--source-dir", firefox_archive],
    }
    failed = []
    for name, command in checks.items():
        say(name)
        if not succeeds(*command, env={"NO_UPDATE_NOTIFIER": "1"}):
            failed.append(name)
    if failed:
        raise BuildError(f"Failed: {', '.join(failed)}.")
    say("Every check passed.")


def join() -> None:
    programs.install_javascript_tools()
    write_joined_scripts()


def extension() -> None:
    for browser in BROWSERS:
        say(f"Wrote {write_archive(browser, DIST)}")


def dist() -> None:
    call(uv(), "build", "--python", sys.executable, "--out-dir", DIST)
    extension()


def app() -> None:
    # In an environment of its own, where PyInstaller finds no training library to take along.
    python = sync(TOOLS / "app", "--no-dev", "--extra", "desktop", "--group", "app")
    programs.install_for_app()
    folders = ["--distpath", str(DIST), "--workpath", str(BUILD)]
    call(python, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *folders, "buildtools/app.spec")
    if sys.platform == "linux":
        linux_app.slim(DIST / "AnswerSift" / "_internal")
    say(f"Wrote {DIST / 'AnswerSift'}")


def _hand_over(*command: str | Path) -> int:
    """Become the program, so that signals reach it. Windows cannot, so there we wait for it."""
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


_WITH_ARGUMENTS: dict[str, Callable[[list[str]], int]] = {"run": run, "train": train, "test": test}
_PLAIN: dict[str, Callable[[], None]] = {
    "lint": lint,
    "join": join,
    "extension": extension,
    "dist": dist,
    "app": app,
}


def main(arguments: list[str], usage: str) -> int:
    name, *rest = arguments or ["--help"]
    try:
        if name in _WITH_ARGUMENTS:
            return _WITH_ARGUMENTS[name](rest)
        if name in _PLAIN and not rest:
            _PLAIN[name]()
            return 0
    except (BuildError, OSError) as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    asked_for_help = arguments[-1:] in ([], ["-h"], ["--help"])
    print(usage, end="", file=sys.stdout if asked_for_help else sys.stderr)
    return 0 if asked_for_help else 2
