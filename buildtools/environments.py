"""Python environments, installed from uv.lock by a private copy of uv."""

import os
import shutil
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from buildtools import apt
from buildtools.shell import ROOT, TOOLS, add_to_path, call, say

UV_VERSION = "0.14.0"


def scripts_of(environment: Path) -> Path:
    return environment / ("Scripts" if os.name == "nt" else "bin")


def main_environment() -> Path:
    return ROOT / os.environ.get("UV_PROJECT_ENVIRONMENT", ".venv")


@cache
def uv() -> Path:
    """A uv that is known to read the lock file, whichever other one the machine has."""
    environment = TOOLS / f"uv-{UV_VERSION}"
    program = scripts_of(environment) / "uv"
    if not shutil.which(program.name, path=program.parent):
        say(f"Installing uv {UV_VERSION} into {environment}")
        if not find_spec("ensurepip"):
            # Debian and Ubuntu ship this part of Python separately.
            apt.install([f"python3.{sys.version_info.minor}-venv"])
        call(sys.executable, "-m", "venv", "--clear", environment)
        pip = ["-m", "pip", "--disable-pip-version-check", "--quiet"]
        call(scripts_of(environment) / "python", *pip, "install", f"uv=={UV_VERSION}")
    return program


def sync(environment: Path, *selection: str) -> Path:
    """Install what `uv sync SELECTION` selects, and put it first on PATH. Returns its Python.

    Whatever else the environment holds, such as torch, stays.
    """
    command: list[str | Path] = [uv(), "sync", "--frozen", "--inexact", *selection]
    # An environment that exists keeps its interpreter, or uv would empty it.
    if not shutil.which("python", path=scripts_of(environment)):
        say(f"Setting up {environment}")
        command += ["--python", sys.executable]
    call(*command, env={"UV_PROJECT_ENVIRONMENT": str(environment), "VIRTUAL_ENV": str(environment)})
    add_to_path(scripts_of(environment))
    return scripts_of(environment) / "python"
