"""The first run, pairing, settings and signing in."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from answersift.inference.bundle import SHIPPED
from tests.support.daemon import DaemonProcess
from tests.support.local_page import BADGES, THREAD, highlighted, paste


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
    expect(tab.locator("#demo .post:has-text('priya') [data-label=good] button")).to_be_visible()
    expect(tab.locator("#demo .post:has-text('quickfix247') [data-answersift=fold]")).to_have_count(1)
    expect(tab.locator("#demo [data-answersift=fold]")).to_have_count(1)
    assert "ticket" not in tab.url
    tab.click("#copy-path")
    expect(tab.locator("#copy-path")).to_have_text("Copied")
    assert Path(tab.evaluate("navigator.clipboard.readText()"), "manifest.json").is_file()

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

    settings.get_by_role("link", name="Analyse", exact=True).click()
    expect(settings.locator("#text")).to_be_focused()
    paste(settings, "How long should the bread bake?")
    settings.get_by_role("button", name="List the questions").click()
    expect(settings.locator("#results-bar [part=tag]").first).to_have_text("recipe")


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
    settings.locator("summary").press("Enter")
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


def test_a_restart_signs_out_and_a_new_ticket_keeps_the_text(page, daemon):
    paste(page, THREAD)
    expect(page.locator("#output")).to_be_visible()
    daemon.stop()
    expect(page.locator("#problems")).to_contain_text("not running")
    daemon.start()
    expect(page.locator("#signed-out")).to_be_visible()
    page.goto(daemon.page_url())
    expect(page.locator("#text")).to_be_visible()
    expect(page.locator("#text")).to_have_value(THREAD)
