"""How this copy was installed, so that a message can name a command that works.

No command holds a path: messages reach browsers, screenshots and bug reports.
"""

import sys
from pathlib import Path
from typing import Literal

Extra = Literal["desktop", "training", "finetune"]

_PACKAGE = Path(__file__).resolve().parents[1]
# The commands of build.py that install an extra as they start.
_INSTALLED_BY = {"desktop": "python build.py run desktop", "training": "python build.py train"}


def is_built_app() -> bool:
    return bool(getattr(sys, "frozen", False))


def is_checkout() -> bool:
    return not is_built_app() and (_PACKAGE.parents[1] / "buildtools").is_dir()


def command(*arguments: str) -> str:
    """What to type to start this installation, such as "python build.py run token" for `command("token")`."""
    program = "AnswerSift" if is_built_app() else "python build.py run" if is_checkout() else "answersift"
    return " ".join([program, *arguments])


def how_to_get(extra: Extra) -> str:
    """An instruction with no capital or full stop, to follow "This needs the training extra: "."""
    if is_checkout() and extra in _INSTALLED_BY:
        return f"run `{_INSTALLED_BY[extra]}`, which installs it"
    # By its path, because on PyPI the name is not ours.
    return f'run `pip install ".[{extra}]"` in a clone of AnswerSift'
