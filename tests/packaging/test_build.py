"""build.py on machines unlike this one, which are played by stand-in programs on PATH."""

import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from buildtools import apt, environments, programs
from buildtools.app_contents import kept
from buildtools.shell import ROOT, BuildError
from tests.support.daemon import needs_posix


@pytest.fixture
def provide(tmp_path, monkeypatch):
    """Empties PATH, and returns a function that puts a script on it."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CI", raising=False)
    monkeypatch.setattr(programs, "TOOLS", tmp_path / "tools")

    def write(name, script="exit 0"):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("arguments", "status"), [([], 0), (["--help"], 0), (["tset"], 2), (["app", "x"], 2)]
)
def test_usage_needs_only_the_standard_library(arguments, status):
    result = subprocess.run([sys.executable, "-S", ROOT / "build.py", *arguments], capture_output=True)
    assert result.returncode == status
    assert b"python build.py run" in result.stdout + result.stderr


def test_the_lock_files_name_only_public_registries():
    hosts = set(re.findall(r"://([^/]*)/", (ROOT / "uv.lock").read_text(encoding="utf-8")))
    assert hosts == {"pypi.org", "files.pythonhosted.org"}
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text(encoding="utf-8")


@needs_posix
def test_without_root_only_the_missing_packages_are_asked_for(provide, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    provide("dpkg-query", "echo 'have installed'; echo 'old-name installed'; echo 'gone config-files'")
    apt.install(["have", "new-name | old-name"])
    with pytest.raises(BuildError, match=r"As root, run: apt-get satisfy .*recommends gone 'a \| b'$"):
        apt.install(["have", "gone", "a | b"])


@needs_posix
def test_programs_that_cannot_be_installed_are_named_and_fail_ci(provide, capsys, monkeypatch):
    for program in ["chromium", "firefox", *programs.TEST_PROGRAMS.values()]:
        provide(program)
    python = provide("python")
    programs.install_for_tests(python)
    assert "Could not install geckodriver:" in capsys.readouterr().err
    monkeypatch.setenv("CI", "true")
    with pytest.raises(BuildError, match="geckodriver"):
        programs.install_for_tests(python)


def test_linting_without_node_says_what_to_get(provide):
    with pytest.raises(BuildError, match=r"Node\.js 20\.19 or later"):
        programs.install_javascript_tools()


@needs_posix
@pytest.mark.parametrize(("minor", "chosen"), [(11, sys.executable), (15, ">=3.11,<3.15")])
def test_a_python_that_is_too_new_is_passed_over_and_named(provide, monkeypatch, tmp_path, minor, chosen):
    monkeypatch.setattr(environments, "uv", lambda: provide("uv", f'echo "$@" > {tmp_path}/asked; exit 1'))
    monkeypatch.setattr(environments, "newest_python", lambda *machine: 14)
    monkeypatch.setattr(
        environments,
        "sys",
        SimpleNamespace(version_info=SimpleNamespace(minor=minor), executable=sys.executable),
    )
    with pytest.raises(BuildError) as refusal:
        environments.sync(tmp_path / "new")
    assert f"--python {chosen}" in (tmp_path / "asked").read_text()
    assert ("Python 3.11 to 3.14" in str(refusal.value)) == (minor == 15)


def test_the_app_loses_a_library_only_with_its_last_user():
    links = {
        "libqgtk3.so": ["libgtk.so", "libQtGui.so"],
        "libgtk.so": ["libcairo.so", "libz.so"],
        "QtGui.so": ["libQtGui.so"],
        "libQtGui.so": ["libz.so"],
    }
    names = [
        "plugins/platformthemes/libqgtk3.so",
        "libgtk.so",
        "libcairo.so",
        "QtGui.so",
        "libQtGui.so",
        "libz.so",
    ]
    entries = [(name, Path(name).name, "BINARY") for name in names]
    assert kept(entries, lambda binary: links.get(binary, [])) == entries[3:]
