"""How this copy was installed, so that a message can name a command that works.

A command for people holds no path: messages reach browsers, screenshots and bug reports.
"""

import os
import sys
from pathlib import Path
from typing import Literal

from answersift.user.home import home_folder

Extra = Literal["desktop", "training", "finetune"]

APP_PROGRAM = "AnswerSift"
# On Windows a program either opens no console or can print, so the built app has one of each.
CONSOLE_PROGRAM = "answersift-cli"

_PACKAGE = Path(__file__).resolve().parents[1]
# The commands of build.py that install an extra as they start.
_INSTALLED_BY = {"desktop": "python build.py run desktop", "training": "python build.py train"}


def is_built_app() -> bool:
    return bool(getattr(sys, "frozen", False))


def is_checkout() -> bool:
    return not is_built_app() and (_PACKAGE.parents[1] / "buildtools").is_dir()


def command(*arguments: str) -> str:
    """What to type to start this installation, such as "python build.py run token" for `command("token")`."""
    if is_built_app():
        program = CONSOLE_PROGRAM if sys.platform == "win32" and arguments else APP_PROGRAM
    else:
        program = "python build.py run" if is_checkout() else "answersift"
    return " ".join([program, *arguments])


def launch_arguments(subcommand: str, port: int | None = None) -> list[str]:
    """The full command line by which the system, not a person, starts this installation with no console."""
    program = Path(sys.executable)
    if sys.platform == "win32":
        program = program.with_name(f"{APP_PROGRAM}.exe" if is_built_app() else "pythonw.exe")
    # -P keeps the working folder's files from shadowing our modules.
    arguments = [str(program), *([] if is_built_app() else ["-P", "-m", "answersift"])]
    if os.environ.get("ANSWERSIFT_HOME"):
        # A login or a menu does not see the variables of the shell that asked for the entry.
        arguments += ["--home", str(home_folder().resolve())]
    return [*arguments, subcommand, *([] if port is None else ["--port", str(port)])]


def how_to_get(extra: Extra) -> str:
    """An instruction with no capital or full stop, to follow "This needs the training extra: "."""
    if is_checkout() and extra in _INSTALLED_BY:
        return f"run `{_INSTALLED_BY[extra]}`, which installs it"
    # By its path, because on PyPI the name is not ours.
    return f'run `pip install ".[{extra}]"` in a clone of AnswerSift'
