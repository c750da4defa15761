"""The real window and tray icon, used as a person would."""

import json
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from tests.desktop.app import DESKTOP, is_listening, launch
from tests.desktop.screen import needs_screen, open_screen
from tests.support.daemon import PATIENCE, wait_for
from tests.support.local_page import GOOD, QUESTION, THREAD, expect_analysed

pytestmark = needs_screen


@pytest.fixture(scope="module")
def screen(tmp_path_factory):
    with open_screen(tmp_path_factory.mktemp("user"), tray=True) as screen:
        yield screen


def test_paste_close_to_the_tray_reopen_and_quit(screen, home):
    with launch(screen, home) as app:
        app.paste(THREAD)
        expect_analysed(app.page)

        app.page.evaluate("localStorage.preference = 'kept'")
        normal_width = app.page.evaluate("innerWidth")
        screen.press("ctrl+plus")
        wait_for(lambda: app.page.evaluate("innerWidth") < normal_width, "the zoom")
        app.click("#copy", zoom=1.1)
        wait_for(lambda: f"> {GOOD}" in screen.clipboard(), "the Markdown")

        app.click("#draft", zoom=1.1)
        screen.xdotool("type", "Last words")
        app.close_window()
        app.wait_until_only_the_tray_runs()
        assert "WebEngine" not in Path(f"/proc/{app.process.pid}/maps").read_text()
        assert app.daemon.status()["ready"]
        assert f"> {GOOD}" in screen.clipboard()
        app.choose("Open")
        assert app.page.evaluate("[localStorage.preference, devicePixelRatio]") == [
            "kept",
            pytest.approx(1.1),
        ]
        expect(app.page.locator("#text")).to_have_value(THREAD)
        expect(app.page.locator("#draft")).to_have_value("Last words")

        app.close_window()
        app.wait_until_only_the_tray_runs()
        screen.copy("Which flour suits pizza?")
        app.choose("Analyse clipboard")
        expect(app.page.locator("#results .post").first).to_contain_text("Which flour suits pizza?")

        assert len(app.processes()) > 1
        app.choose("Quit")
        app.assert_ends_cleanly()
        assert not is_listening(app.daemon.port)

    written = [path for folder in (home, Path(screen.variables["HOME"])) for path in folder.rglob("*")]
    traces = [QUESTION.encode(), QUESTION.encode("utf-16-le")]
    assert not [path for path in written for trace in traces if path.is_file() and trace in path.read_bytes()]


class TestWhileRunning:
    @pytest.fixture(scope="class")
    @staticmethod
    def app(screen, tmp_path_factory):
        with launch(screen, tmp_path_factory.mktemp("home")) as app:
            expect(app.page.locator("#empty")).to_be_visible()
            yield app

    def test_a_click_on_the_icon_opens_the_window(self, app):
        app.close_window()
        app.click_icon()
        app.wait_until_in_front()
        assert app.window()

    def test_a_second_launch_raises_the_first_window(self, app):
        app.close_window()
        assert subprocess.run(DESKTOP, env=app.variables, timeout=PATIENCE).returncode == 0
        app.wait_until_in_front()

    def test_a_pairing_request_raises_the_window_for_approval(self, app):
        app.close_window()
        app.daemon.ask_to_pair("Firefox on Linux")
        app.wait_until_in_front()
        app.click(".request .primary")
        (browser,) = wait_for(lambda: app.daemon.status()["browsers"], "the approval")
        assert browser["name"] == "Firefox on Linux"

    def test_the_clipboard_is_read_only_on_request(self, app):
        app.screen.copy(THREAD)
        app.page.evaluate("void navigator.clipboard.readText().catch(error => window.refusal = error.name)")
        assert wait_for(lambda: app.page.evaluate("window.refusal"), "the refusal") == "NotAllowedError"
        app.close_window()
        app.choose("Analyse clipboard")
        app.wait_until_in_front()
        expect_analysed(app.page)

    def test_results_are_copied_and_saved(self, app, tmp_path):
        app.screen.copy(THREAD)
        app.choose("Analyse clipboard")
        app.click("#copy")
        wait_for(lambda: f"> {GOOD}" in app.screen.clipboard(), "the Markdown")

        target = tmp_path / "kept.json"
        app.click("#save")
        app.answer_dialog("Save as JSON", target)
        wait_for(target.exists, "the file")
        assert json.loads(target.read_bytes())["thread"]["question"]["text"] == QUESTION

    def test_a_file_is_opened(self, app, tmp_path):
        (tmp_path / "pizza.txt").write_text("Which flour suits pizza?")
        app.click("#open")
        app.answer_dialog("Open", tmp_path / "pizza.txt")
        expect(app.page.locator("#results .post")).to_contain_text(["Which flour suits pizza?"])

    def test_pause_and_resume(self, app):
        app.choose("Pause")
        expect(app.page.locator("#state")).to_contain_text("Paused")
        assert app.daemon.status()["paused"]
        app.choose("Pause")
        expect(app.page.locator("#state")).to_contain_text("Running")

    def test_start_at_login_can_be_undone(self, app):
        entry = Path(app.variables["HOME"], ".config/autostart/answersift-desktop.desktop")
        app.choose("Start at login")
        wait_for(entry.exists, "the login entry")
        assert '"desktop" "--hidden"' in entry.read_text()
        app.choose("Start at login")
        wait_for(lambda: not entry.exists(), "the login entry to go")

    def test_the_entry_in_the_applications_menu_can_be_removed(self, app):
        entry = Path(app.variables["HOME"], ".local/share/applications/answersift.desktop")
        assert '"desktop"' in entry.read_text()
        app.choose("In the applications menu")
        wait_for(lambda: not entry.exists(), "the menu entry to go")
        app.choose("In the applications menu")
        wait_for(entry.exists, "the menu entry")

    def test_find_ignores_case_and_leaves_its_match_selected(self, app):
        app.screen.copy(THREAD)
        app.choose("Analyse clipboard")
        expect_analysed(app.page)
        app.wait_until_in_front()
        app.screen.press("ctrl+f")
        app.screen.xdotool("type", "WITHOUT losing")
        app.screen.press("Return")

        def closed_on_a_match():
            # Closing before the engine has answered selects nothing.
            app.screen.press("ctrl+f", "Escape")
            return app.page.evaluate("String(getSelection())") == "without losing"

        assert wait_for(closed_on_a_match, "the match")

    def test_zoom_goes_in_out_and_back(self, app):
        app.wait_until_in_front()
        for keys, factor in [(["ctrl+equal"] * 2, 1.25), (["ctrl+minus"] * 3, 0.9), (["ctrl+0"], 1)]:
            app.screen.press(*keys)
            app.page.wait_for_function("factor => Math.abs(devicePixelRatio - factor) < 0.01", arg=factor)


def test_a_hidden_start_opens_no_window_until_asked(screen, home):
    with launch(screen, home, [*DESKTOP, "--hidden"]) as app:
        app.choose("Pause")
        app.choose("Pause")
        assert not app.window()
        assert app.processes() == [app.process.pid]
        screen.copy(THREAD)
        app.choose("Analyse clipboard")
        expect_analysed(app.page)
        # This name would lead to our own daemon, if the window looked up any.
        with pytest.raises(Error, match="ERR_NAME_NOT_RESOLVED"):
            app.page.goto(f"http://localhost:{app.daemon.port}/")
        app.process.terminate()
        app.assert_ends_cleanly()


def test_the_window_ends_with_a_tray_that_is_killed(screen, home):
    with launch(screen, home) as app:
        app.wait_until_in_front()
        app.process.kill()
        assert wait_for(lambda: not app.processes(), "the window's processes to end")


def test_a_running_daemon_is_used_and_left_running(screen, home, start_daemon):
    daemon = start_daemon()
    with launch(screen, home, [*DESKTOP, "--hidden"], daemon.port) as app:
        app.choose("Pause")
        wait_for(lambda: daemon.status()["paused"], "the pause")
        app.choose("Quit")
        app.assert_ends_cleanly()
    assert daemon.status()["paused"]


def test_the_app_takes_over_from_a_daemon_that_stops(screen, home, start_daemon):
    daemon = start_daemon()
    with launch(screen, home, port=daemon.port) as app:
        app.paste(THREAD)
        expect_analysed(app.page)
        with app.page.expect_response("**/v1/session"):
            daemon.stop()
        expect(app.page.locator("#state")).to_contain_text("Running")
        expect(app.page.locator("#text")).to_have_value(THREAD)
        expect_analysed(app.page)
