"""Python environments, installed from uv.lock by a private copy of uv."""

import os
import platform
import shutil
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from buildtools import apt
from buildtools.shell import ROOT, TOOLS, BuildError, add_to_path, call, say, succeeds

UV_VERSION = "0.14.0"
# The release that the documented builds ran on.
TORCH_VERSION = "2.13.0"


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
        shutil.rmtree(environment, ignore_errors=True)
        _install_with_pip(environment, f"uv=={UV_VERSION}")
    return program


def finetuning_python() -> Path:
    """Apart from the main environment, since torch can take gigabytes."""
    environment = TOOLS / "finetune"
    say(f"Installing the finetune extra into {environment}")
    return _install_with_pip(environment, f"torch=={TORCH_VERSION}", "pytest", "--editable", ".[finetune]")


def _install_with_pip(environment: Path, *requirements: str) -> Path:
    if not find_spec("ensurepip"):
        # Debian and Ubuntu ship this part of Python separately.
        apt.install([f"python3.{sys.version_info.minor}-venv"])
    call(sys.executable, "-m", "venv", environment)
    python = scripts_of(environment) / "python"
    call(python, "-m", "pip", "--disable-pip-version-check", "--quiet", "install", *requirements)
    return python


def newest_python(system: str, machine: str, release: str) -> int:
    """The last minor version of Python 3 for which the locked onnxruntime has a wheel on such a machine."""
    is_old_mac = system == "Darwin" and (machine == "x86_64" or int(release.partition(".")[0]) < 23)
    return 13 if is_old_mac else 14


def sync(environment: Path, *selection: str) -> Path:
    """Install what `uv sync SELECTION` selects, and put it first on PATH. Returns its Python.

    Whatever else the environment holds, such as torch, stays.
    """
    newest = newest_python(platform.system(), platform.machine(), platform.release())
    is_supported = sys.version_info.minor <= newest
    is_new = not shutil.which("python", path=scripts_of(environment))
    if is_new:
        say(f"Setting up {environment}")
    # Given a range, uv keeps an environment that fits it, and otherwise finds or downloads a Python.
    python = sys.executable if is_new and is_supported else f">=3.11,<3.{newest + 1}"
    variables = {"UV_PROJECT_ENVIRONMENT": str(environment), "VIRTUAL_ENV": str(environment)}
    if not succeeds(uv(), "sync", "--frozen", "--inexact", "--python", python, *selection, env=variables):
        advice = f" It needs Python 3.11 to 3.{newest}: get one from https://www.python.org/downloads/"
        raise BuildError(
            f"AnswerSift was not installed, for the reason above.{'' if is_supported else advice}"
        )
    add_to_path(scripts_of(environment))
    return scripts_of(environment) / "python"
