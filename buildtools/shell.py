"""Running programs, and the folders that every task shares."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TOOLS = ROOT / ".tools"
BUILD = ROOT / "build"
DIST = ROOT / "dist"


class BuildError(Exception):
    """Shown as its message, with no traceback."""


def say(message: str) -> None:
    """Standard output is left to the program that is being run."""
    print(f"==> {message}", file=sys.stderr, flush=True)


def succeeds(*command: str | Path, env: dict[str, str] | None = None) -> bool:
    """Run a set-up step or a check from the repository's root."""
    # Windows finds npm.cmd and its like only by their full name.
    program = shutil.which(command[0]) or command[0]
    environment = os.environ | (env or {})
    return subprocess.call([program, *command[1:]], cwd=ROOT, env=environment, stdout=sys.stderr) == 0


def call(*command: str | Path, env: dict[str, str] | None = None) -> None:
    if not succeeds(*command, env=env):
        raise BuildError(f"This failed, for the reason above: {' '.join(map(str, command))}")


def output_of(*command: str | Path) -> str:
    """What the command prints, or nothing if it fails."""
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    return result.stdout if result.returncode == 0 else ""


def add_to_path(*folders: Path) -> None:
    os.environ["PATH"] = os.pathsep.join([*map(str, folders), os.environ.get("PATH", "")])
