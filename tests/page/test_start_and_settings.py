"""The first run, pairing, settings and signing in."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from answersift.inference.bundle import SHIPPED
from answersift.user.extension_files import archive_for
from answersift.user.installation import command
from tests.support.daemon import DaemonProcess, send
from tests.support.local_page import BADGES, GOOD, THREAD, highlighted, paste


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    """These tests change what the shared daemon must keep."""
    with DaemonProcess(tmp_path_factory.mktemp("home")) as process:
        yield process


@pytest.fixture
def settings(page):
    page.get_by_role("link", name="Settings").press("Enter")
    expect(page.locator("#categories")).not_to_be_empty()
    return page


def test_the_first_run_explains_the_extension_and_analyses_a_demo(tab, daemon):
    tab.goto(daemon.page_url())
    assert "How can I find out what keeps waking it up?" in highlighted(tab)
    expect(
        tab.locator("#demo .post:has-text('powercfg') [data-answersift=badge] button").first
    ).to_be_visible()
    expect(tab.locator("#demo .post:has-text('quickfix247') [data-answersift=fold]")).to_have_count(1)
    expect(tab.locator("#demo [data-answersift=fold]")).to_have_count(1)
    expect(tab.locator("#demo [data-answersift=summary]")).to_have_attribute("data-status", "solved")
    expect(tab.locator("#demo [part~=gist]")).not_to_contain_text("`")
    for author, badge in [("priya", "Best answer"), ("tomas", "Failed")]:
        post = tab.locator(f"#demo .post:has(.author:text-is('{author}'))")
        expect(post.locator("[data-answersift=badge] button").first).to_contain_text(badge)
    assert "ticket" not in tab.url
    tab.click("#copy-path")
    expect(tab.locator("#copy-path")).to_have_text("Copied")
    assert Path(tab.evaluate("navigator.clipboard.readText()"), "manifest.json").is_file()

    tab.get_by_text("Firefox", exact=True).click()
    expect(tab.locator("#extension-path")).to_be_hidden()
    expect(tab.locator("#firefox-path")).not_to_be_empty()
    tab.click("#copy-firefox-path")
    expect(tab.locator("#copy-firefox-path")).to_have_text("Copied")
    assert Path(tab.evaluate("navigator.clipboard.readText()")).read_bytes() == archive_for("firefox")

    paste(tab, THREAD)
    expect(tab.locator(f"{BADGES} button").first).to_be_visible()


def test_a_browser_is_denied_approved_and_revoked(settings, daemon):
    daemon.ask_to_pair("Unwanted")
    settings.get_by_role("button", name="Deny").click()
    expect(settings.locator(".request")).to_have_count(0)
    assert daemon.status()["browsers"] == []

    daemon.ask_to_pair("Firefox on Linux")
    expect(settings.locator(".request .code")).to_have_text(daemon.status()["pending"][0]["code"])
    settings.get_by_role("button", name="Approve").click()
    expect(settings.locator("#browsers")).to_contain_text("Firefox on Linux")
    expect(settings.locator("#pair-step")).to_contain_class("done")
    assert len(daemon.status()["browsers"]) == 1

    settings.get_by_role("button", name="Revoke Firefox on Linux").click()
    expect(settings.locator("#no-browsers")).to_be_visible()
    assert daemon.status()["browsers"] == []


def test_pause_works_in_both_directions(settings, daemon):
    settings.get_by_role("switch", name="Pause").press("Space")
    expect(settings.locator("#state")).to_contain_text("Paused")
    assert daemon.status()["paused"]
    daemon.request("PUT", "/v1/pause", {"paused": False})
    expect(settings.locator("#pause")).not_to_be_checked()


def test_categories_are_checked_and_saved(settings, daemon):
    settings.fill("#categories", "# mine\nHow long should the bread bake?")
    settings.click("#save-categories")
    expect(settings.locator("#categories-result")).to_contain_text("line 2")

    text = "[recipe]\nHow long should the bread bake?\n"
    settings.fill("#categories", text)
    settings.click("#save-categories")
    expect(settings.locator("#categories-result")).to_contain_text("Saved")
    assert daemon.request("GET", "/v1/categories").json["text"].endswith(text)
    expect(settings.locator("#category-names")).to_contain_text("recipe")

    thread = {"question": {"id": "q", "text": "How long should the bread bake?"}}
    assert daemon.analyze(thread)["posts"][0]["questions"][0]["category"] == "recipe"


def test_categories_saved_from_two_tabs_are_both_kept(settings, browser, daemon):
    with browser.new_page() as other:
        other.goto(f"{daemon.url}/#settings")
        expect(other.locator("#categories")).not_to_be_empty()
        before = other.input_value("#categories")
        other.fill("#categories", f"{before}\n[travel]\nWhich towns should I see?\n")
        other.click("#save-categories")
        expect(other.locator("#categories-result")).to_contain_text("Saved")

    settings.fill("#categories", f"{before}\n[garden]\nWhen do I prune roses?\n")
    settings.click("#save-categories")
    expect(settings.locator("#categories-result")).to_contain_text("changed elsewhere")
    assert "[travel]" in (daemon.home / "categories.txt").read_text()
    settings.click("#save-categories")
    expect(settings.locator("#categories-result")).to_contain_text("Saved")
    assert {"travel", "garden"} <= set(daemon.request("GET", "/v1/model").json["categories"])


def test_a_folder_without_models_is_refused(settings, daemon, tmp_path):
    settings.fill("#models", str(tmp_path))
    settings.keyboard.press("Enter")
    expect(settings.locator("#models-result")).to_contain_text("Not saved")
    assert not daemon.request("GET", "/v1/settings").json["models"]

    settings.fill("#models", str(SHIPPED))
    settings.keyboard.press("Enter")
    expect(settings.locator("#models-result")).to_contain_text("Saved, and in use")
    assert daemon.request("GET", "/v1/settings").json["models"] == str(SHIPPED)


def test_the_model_card_is_shown(settings, daemon):
    model = daemon.request("GET", "/v1/model").json
    expect(settings.locator("#model-version")).to_have_text(f"version {model['version']}")
    settings.locator("#settings-view summary").press("Enter")
    expect(settings.locator("#model-card h3").first).to_have_text(model["card"].splitlines()[0].lstrip("# "))


def test_the_theme_follows_the_system_until_one_is_chosen(settings):
    def background():
        return settings.evaluate("getComputedStyle(document.documentElement).backgroundColor")

    light = background()
    settings.emulate_media(color_scheme="dark")
    assert background() != light
    settings.get_by_label("Light").check()
    settings.reload()
    assert background() == light
    settings.get_by_label("System").check()
    assert background() != light


def test_with_the_daemon_stopped_nothing_stale_shows_and_a_new_ticket_keeps_the_text(page, daemon):
    paste(page, THREAD)
    page.fill("#draft", GOOD)
    expect(page.locator("#draft-verdict")).not_to_be_empty()
    daemon.stop()
    try:
        expect(page.locator("#problems")).to_contain_text(f"Start it again with {command()}.")
        expect(page.locator("#output")).to_be_hidden()
        expect(page.locator("#draft-verdict")).to_be_empty()
        expect(page.locator("#pause")).to_be_disabled()
    finally:
        daemon.start()
    expect(page.locator("#signed-out")).to_contain_text(f"Run {command()},")
    expect(page.locator("#signed-out")).to_be_visible()
    page.goto(daemon.page_url())
    expect(page.locator("#output")).to_be_visible()
    expect(page.locator("#text")).to_have_value(THREAD)
    expect(page.locator("#pause")).to_be_enabled()


def test_a_pause_that_did_not_arrive_moves_back(settings):
    settings.route("**/v1/pause", lambda route: route.abort())
    settings.click("#pause")
    expect(settings.locator("#alert")).to_contain_text("not running")
    expect(settings.locator("#pause")).not_to_be_checked()


def test_the_window_finds_its_work_again_after_its_page_is_destroyed(browser, daemon):
    def open_window():
        page = browser.new_page()
        page.add_init_script("Object.defineProperty(navigator, 'userAgent', {value: 'QtWebEngine/6'})")
        page.goto(f"{daemon.page_url()}&view=analyse")
        return page

    with open_window() as page:
        page.wait_for_selector("#text:focus")
        paste(page, THREAD.replace("(li)", "(li, 7 votes)"))
        page.get_by_label("Correct the split").check()
        page.get_by_role("button", name="Remove").first.click()
        with page.expect_response(
            lambda response: '"draft":"zebrafinch"' in (response.request.post_data or "")
        ):
            page.fill("#draft", "zebrafinch")
    with open_window() as page:
        expect(page.locator("#draft")).to_have_value("zebrafinch")
        expect(page.locator("#split-summary")).to_have_text("Corrected to a question and 2 answers.")
        expect(page.locator("#results")).to_contain_text("7 votes")
    assert not any(b"zebrafinch" in path.read_bytes() for path in daemon.home.rglob("*") if path.is_file())
    assert send(daemon.port, "GET", "/v1/workspace").status == 401


def test_health_names_the_command_and_no_path(daemon):
    named = send(daemon.port, "GET", "/v1/health").json["command"]
    assert named == command()
    assert not set(named) & set("/\\")
