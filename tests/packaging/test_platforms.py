"""The lock file on the machines that we do not have, by dry runs, and the limits on dependencies."""

import os
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from buildtools.environments import newest_python, uv
from buildtools.shell import ROOT

TARGETS = [
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "x86_64-manylinux_2_34",
    "aarch64-manylinux_2_39",
]


def read(name):
    return tomllib.loads((ROOT / name).read_text(encoding="utf-8"))


@pytest.mark.parametrize("target", TARGETS)
def test_the_lock_installs_with_no_compiler(target, tmp_path):
    command = [uv(), "sync", "--frozen", "--dry-run", "--python", sys.executable, "--python-platform", target]
    command += ["--no-dev", "--extra", "desktop", "--no-build", "--no-install-project"]
    # It comes as source, but is plain Python.
    command += ["--no-install-package", "proxy-tools"]
    variables = {"UV_PROJECT_ENVIRONMENT": str(tmp_path / "env"), "MACOSX_DEPLOYMENT_TARGET": "13.0"}
    result = subprocess.run(command, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "+ onnxruntime==" in result.stderr


@pytest.mark.parametrize(
    ("machine", "wheel_ending"),
    [
        (("Darwin", "x86_64", "24.1.0"), "macosx_13_0_x86_64"),
        (("Darwin", "arm64", "22.6.0"), "macosx_13_0_arm64"),
        (("Darwin", "arm64", "23.0.0"), "macosx_14_0_arm64"),
        (("Windows", "AMD64", "11"), "win_amd64"),
        (("Linux", "x86_64", "6.1.0-13-amd64"), "manylinux_2_28_x86_64"),
    ],
)
def test_the_newest_python_is_the_last_with_a_locked_runtime(machine, wheel_ending):
    releases = [package for package in read("uv.lock")["package"] if package["name"] == "onnxruntime"]
    names = [wheel["url"].rpartition("/")[2] for release in releases for wheel in release["wheels"]]
    tags = [name.split("-")[2] for name in names if name.endswith(f"{wheel_ending}.whl")]
    assert max(tags) == f"cp3{newest_python(*machine)}"


def test_every_dependency_is_capped():
    project = read("pyproject.toml")["project"]
    lines = project["dependencies"] + [
        line for extra in project["optional-dependencies"].values() for line in extra
    ]
    uncapped = {
        requirement.name
        for requirement in map(Requirement, lines)
        if not any(limit.operator in ("<", "==") for limit in requirement.specifier)
    }
    assert uncapped == {"answersift", "regex"}
