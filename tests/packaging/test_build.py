"""build.py on machines unlike this one, which are played by stand-in programs on PATH."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from buildtools import apt, programs
from buildtools.shell import ROOT, BuildError

needs_sh = pytest.mark.skipif(os.name == "nt", reason="The stand-in programs are shell scripts")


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


@needs_sh
def test_without_root_only_the_missing_packages_are_asked_for(provide, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    provide("dpkg-query", "echo 'have installed'; echo 'old-name installed'; echo 'gone config-files'")
    apt.install(["have", "new-name | old-name"])
    with pytest.raises(BuildError, match=r"As root, run: apt-get satisfy .*recommends gone 'a \| b'$"):
        apt.install(["have", "gone", "a | b"])


@needs_sh
def test_programs_that_cannot_be_installed_are_named_and_fail_ci(provide, capsys, monkeypatch):
    for program in ["chromium", "firefox", *programs.TEST_PROGRAMS.values()]:
        provide(program)
    python = provide("python", "exit 1")
    programs.install_for_tests(python)
    assert "Could not install geckodriver:" in capsys.readouterr().err
    monkeypatch.setenv("CI", "true")
    with pytest.raises(BuildError, match="geckodriver"):
        programs.install_for_tests(python)


@needs_sh
def test_what_selenium_manager_finds_goes_on_the_path(provide):
    provide("chromium")
    python = provide("python", """echo '{"browser_path": "/a/firefox", "driver_path": "/b/geckodriver"}'""")
    programs.install_for_tests(python)
    assert list(map(Path, os.environ["PATH"].split(os.pathsep)[:2])) == [Path("/a"), Path("/b")]


@needs_sh
def test_an_old_node_is_refused(provide):
    provide("node", "echo v18.20.4")
    provide("npm")
    with pytest.raises(BuildError, match=r"Node\.js 20\.19 or later"):
        programs.install_javascript_checks()
