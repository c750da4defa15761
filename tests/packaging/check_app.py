"""Starts the app that `python build.py app` wrote. Pytest collects this file only when it is named."""

import json
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from buildtools.shell import DIST
from tests.cli.samples import THREAD as JSON_THREAD
from tests.desktop.app import launch
from tests.desktop.screen import needs_screen, open_screen
from tests.packaging.loading import loaded_manifest
from tests.support.daemon import PATIENCE, wait_for
from tests.support.local_page import THREAD, expect_analysed

APP = DIST / "AnswerSift" / "AnswerSift"
# The clipboard's character sets, and the order of names in a file dialog.
USES_OF_ICU = """
import functools, json
from PySide6.QtCore import QCollator, QLocale, QMimeData

def pasted(charset, text):
    copied = QMimeData()
    copied.setData("text/html", f'<meta charset="{charset}">{text}'.encode(charset))
    return copied.html().partition(">")[2]

def in_order(language):
    collator = QCollator(QLocale(language))
    collator.setNumericMode(True)
    return sorted(["ä", "a10", "Z", "a2"], key=functools.cmp_to_key(collator.compare))

print(json.dumps({
    "decoded": [pasted("Shift_JIS", "日本"), pasted("windows-1251", "Привет")],
    "sorted": {language: in_order(language) for language in ("de", "en", "ja", "sv", "zh")},
    "libraries": sorted({line.split()[-1] for line in open("/proc/self/maps") if "libicudata" in line}),
}))
"""


@pytest.fixture
def without_python(tmp_path):
    assert APP.is_file(), "Build the app first: python build.py app"
    return {"PATH": str(tmp_path), "HOME": str(tmp_path)}


def output(variables, *arguments, **options):
    command = [APP, *arguments]
    return subprocess.check_output(command, env=variables, text=True, timeout=PATIENCE, **options)


@needs_screen
def test_the_app_analyses_a_pasted_thread_and_quits(tmp_path, home, without_python):
    with (
        open_screen(tmp_path, tray=True) as screen,
        launch(screen, home, [APP], variables=without_python) as app,
    ):
        app.paste(THREAD)
        expect_analysed(app.page)

        entry = tmp_path / ".config/autostart/answersift-desktop.desktop"
        app.choose("Start at login")
        wait_for(entry.exists, "the login entry")
        assert f'Exec="{APP}" ' in entry.read_text()

        app.choose("Quit")
        app.assert_ends_cleanly()


@needs_screen
def test_a_failure_to_start_is_shown_in_a_window(tmp_path, home, without_python):
    with (
        socket.create_server(("127.0.0.1", 0)) as stranger,
        open_screen(tmp_path, tray=False) as screen,
        launch(screen, home, [APP], stranger.getsockname()[1], without_python) as app,
    ):
        app.close_window()
        assert app.process.wait(PATIENCE) == 1


def test_the_app_has_the_command_line(without_python):
    analysis = json.loads(output(without_python, "analyze", "--json", "-", input=json.dumps(JSON_THREAD)))
    assert [post["id"] for post in analysis["posts"] if post["spam"]["hidden"]] == ["spam"]
    assert re.search("Best answer +li", output(without_python, "analyze", "-", input=THREAD))


def test_the_app_holds_an_extension_that_loads(without_python):
    folder = Path(output(without_python, "extension-path").strip())
    assert folder.is_relative_to(APP.parent)
    assert loaded_manifest(folder)["name"] == "AnswerSift"


def test_the_app_holds_none_of_qts_gpl_only_libraries():
    libraries = {path.name.split(".")[0].removeprefix("libQt6") for path in APP.parent.rglob("libQt6*")}
    assert "WebEngineCore" in libraries
    assert not libraries & {"Charts", "DataVisualization", "Graphs", "Quick3D", "VirtualKeyboard"}


def test_qt_decodes_and_sorts_the_same_with_the_apps_icu_data():
    [trimmed] = APP.parent.glob("_internal/PySide6/Qt/lib/libicudata.so.*")
    results = [
        subprocess.run(
            [sys.executable, "-c", USES_OF_ICU],
            env=os.environ | {"LD_PRELOAD": preloaded},
            capture_output=True,
            encoding="utf-8",
            check=True,
        )
        for preloaded in ("", str(trimmed))
    ]
    whole, in_app = (json.loads(result.stdout) for result in results)
    assert in_app.pop("libraries") == [str(trimmed.resolve())] != whole.pop("libraries")
    assert in_app == whole
    assert in_app["decoded"] == ["日本", "Привет"]
    assert in_app["sorted"]["sv"] == ["a2", "a10", "Z", "ä"]
