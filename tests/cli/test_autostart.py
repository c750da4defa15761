import plistlib
import re
import subprocess
import sys
from contextlib import nullcontext

import pytest

from answersift import AnswerSiftError
from answersift.user import applications_menu, autostart
from tests.cli.samples import invoke
from tests.support.daemon import needs_posix

RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
APPROVED_KEY = r"Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"


class Registry:
    """The part of `winreg` that is used."""

    HKEY_CURRENT_USER = "HKCU"
    REG_SZ = 1

    def __init__(self):
        self.values = {}

    def CreateKey(self, hive, key):
        return nullcontext((hive, key))

    def SetValueEx(self, key, name, reserved, kind, value):
        self.values[*key, name] = value

    def QueryValueEx(self, key, name):
        if (*key, name) not in self.values:
            raise FileNotFoundError
        return self.values[*key, name], self.REG_SZ

    def DeleteValue(self, key, name):
        self.QueryValueEx(key, name)
        del self.values[*key, name]


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """A new user on Linux, whose home folder this is."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setitem(sys.modules, "winreg", Registry())
    return tmp_path


def enabled():
    return [mode for mode in autostart.MODES if autostart.is_enabled(mode)]


def exec_line(user, mode):
    entry = user / ".config" / "autostart" / f"answersift-{mode}.desktop"
    return re.search("^Exec=(.*)$", entry.read_text(), re.MULTILINE)[1]


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_one_mode_at_a_time_and_undoing_leaves_nothing(platform, user, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    autostart.disable()
    assert enabled() == []
    autostart.enable("serve")
    assert enabled() == ["serve"]
    autostart.enable("desktop")
    assert enabled() == ["desktop"]
    autostart.disable()
    assert enabled() == []
    assert not sys.modules["winreg"].values
    assert not [path for path in user.rglob("*") if path.is_file()]


@needs_posix
def test_the_command_line_switches_it_on_and_off(user, home):
    assert "--not-at-login" in invoke("serve", "--port", 4321, "--at-login").stdout
    words = [sys.executable, "-P", "-m", "answersift", "--home", home, "serve", "--port", "4321"]
    assert exec_line(user, "serve") == " ".join(f'"{word}"' for word in words)
    assert invoke("desktop", "--not-at-login").exit_code == 0
    assert enabled() == []


@needs_posix
def test_an_odd_path_stays_one_argument_on_linux(user, monkeypatch):
    monkeypatch.delenv("ANSWERSIFT_HOME")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", '/my apps/100%/$x"\\\n/AnswerSift')
    autostart.enable("desktop")
    assert exec_line(user, "desktop") == r'"/my apps/100%%/\\$x\\"\\\\\n/AnswerSift" "desktop" "--hidden"'


def test_an_entry_switched_off_in_the_desktops_settings_counts_as_off(user):
    autostart.enable("serve")
    with (user / ".config" / "autostart" / "answersift-serve.desktop").open("a") as entry:
        entry.write("Hidden=true\n")
    assert enabled() == []


def test_macos_gets_a_launch_agent(user, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    autostart.enable("desktop", 4321)
    agent = plistlib.loads((user / "Library/LaunchAgents/org.answersift.desktop.plist").read_bytes())
    assert (agent["Label"], agent["RunAtLoad"]) == ("org.answersift.desktop", True)
    assert agent["ProgramArguments"][0] == sys.executable
    assert agent["ProgramArguments"][-4:] == ["desktop", "--port", "4321", "--hidden"]


def test_windows_gets_a_run_key_that_opens_no_console(monkeypatch):
    monkeypatch.delenv("ANSWERSIFT_HOME")
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "executable", "C:/Program Files/Python/python.exe")
    autostart.enable("serve")
    command = sys.modules["winreg"].values["HKCU", RUN_KEY, "AnswerSift serve"]
    assert command.replace("\\", "/") == '"C:/Program Files/Python/pythonw.exe" -P -m answersift serve'


def test_a_folder_that_cannot_be_made_is_named(user):
    (user / ".config").write_text("a file")
    with pytest.raises(AnswerSiftError, match=r"Start at login.*\.config"):
        autostart.enable("serve")


@pytest.mark.parametrize(("first_byte", "is_on"), [(2, True), (3, False), (6, True), (7, False)])
def test_task_managers_switch_counts_and_enabling_overrides_it(first_byte, is_on, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    autostart.enable("serve")
    sys.modules["winreg"].values["HKCU", APPROVED_KEY, "AnswerSift serve"] = bytes([first_byte, *[0] * 11])
    assert autostart.is_enabled("serve") == is_on
    autostart.enable("serve")
    assert autostart.is_enabled("serve")


def test_the_first_start_adds_a_menu_entry_and_one_that_is_deleted_stays_away(user):
    entry = user / ".local/share/applications/answersift.desktop"
    applications_menu.list_on_first_start()
    keys = dict(line.split("=", 1) for line in entry.read_text().splitlines()[1:])
    assert keys["Exec"].endswith(' "desktop"')
    assert (user / keys["Icon"]).is_file()
    entry.unlink()
    applications_menu.list_on_first_start()
    assert not applications_menu.is_listed()


def test_the_command_line_takes_the_menu_entry_out():
    applications_menu.set_listed(True)
    assert invoke("desktop", "--not-in-menu").exit_code == 0
    assert not applications_menu.is_listed()


@needs_posix
def test_the_macos_bundle_starts_the_tray_app_and_leaves_the_built_app_alone(user, home, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    program = user / "it's $here"
    program.write_text('#!/bin/sh\necho "$@"')
    program.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(program))
    (user / "Applications/AnswerSift.app").mkdir(parents=True)

    applications_menu.set_listed(True)
    contents = user / "Applications/Open AnswerSift.app/Contents"
    name = plistlib.loads((contents / "Info.plist").read_bytes())["CFBundleExecutable"]
    printed = subprocess.check_output([contents / "MacOS" / name], text=True)
    assert printed == f"-P -m answersift --home {home} desktop\n"
    applications_menu.set_listed(False)
    assert [path.name for path in (user / "Applications").iterdir()] == ["AnswerSift.app"]
