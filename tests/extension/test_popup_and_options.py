import json
import re

import pytest

from tests.extension.pages import (
    BADGE,
    BREAD,
    BREAD_BADGES,
    FOLD,
    expect,
    in_extension,
    page_status,
    wait_until_drawn,
)
from tests.server.support import other_program
from tests.support.browsers import HTML, extension_url, service_worker
from tests.support.daemon import wait_for

# A tab behind the page stands in for the toolbar's popup, which automation cannot reach.
OPEN_POPUP = """async () => {
  const [tab] = await chrome.tabs.query({active: true, lastFocusedWindow: true});
  await chrome.tabs.create({url: "/popup/popup.html", windowId: tab.windowId, active: false});
}"""
# A click on the toolbar would also let the popup see the tab's address.
REVEAL_ADDRESS = """{
  const query = chrome.tabs.query;
  chrome.tabs.query = async (filter) => (await query(filter)).map((tab) => ({ ...tab, url: "ADDRESS" }));
}"""
# What agreeing to the browser's prompt does; the extension's request then needs none.
AGREE = "([id, pattern]) => chrome.developerPrivate.addHostPermission(id, pattern)"


@pytest.fixture
def popup_for(paired_browser):
    popups = []

    def open_one(page):
        page.bring_to_front()
        with paired_browser.expect_page() as opened:
            service_worker(paired_browser).evaluate(OPEN_POPUP)
        popups.append(opened.value)
        return opened.value

    yield open_one
    for popup in popups:
        popup.close()


@pytest.fixture
def options(paired_browser):
    with paired_browser.new_page() as page:
        page.goto(extension_url(paired_browser, "options/options.html"))
        yield page


@pytest.fixture
def forum(paired_browser):
    """A thread on a site that is not built in, whose address the popup may see, as after a toolbar click."""
    with (
        other_program(lambda *request: (200, {"Content-Type": HTML}, BREAD.encode())) as site,
        paired_browser.new_page() as page,
    ):
        page.goto(f"http://127.0.0.1:{site.server_port}/questions/7")
        yield page


def agree_to(context, pattern):
    with context.new_page() as page:
        page.goto("chrome://extensions")
        page.evaluate(AGREE, [extension_url(context).split("/")[2], pattern])


def wait_for_registration(context, matches):
    registered = (
        "async () => (await chrome.scripting.getRegisteredContentScripts()).flatMap((s) => s.matches).sort()"
    )
    wait_for(lambda: service_worker(context).evaluate(registered) == matches, f"scripts for {matches}")


def test_the_popup_sums_up_the_page_and_switches_features(visit, popup_for):
    page = wait_until_drawn(visit())
    popup = popup_for(page)
    expect(popup.get_by_role("status")).to_have_text("Connected")
    expect(popup.locator("#page-status")).to_have_text("6 posts read, 1 folded as spam")
    expect(popup.locator("#offers")).to_be_hidden()

    popup.get_by_role("switch", name="Fold spam").press("Space")
    expect(page.locator(FOLD)).to_have_count(0)
    expect(popup.get_by_role("radio", name="Strict")).to_be_disabled()
    popup.get_by_role("switch", name="Fold spam").check()
    expect(page.locator(FOLD)).to_have_count(1)

    for label, stored in [("Strict", "strict"), ("Balanced", "default")]:
        popup.get_by_role("radio", name=label).check()
        assert in_extension(page.context, "shared/settings.js", "loadSettings")["strictness"] == stored


def test_a_site_switched_off_in_the_popup_is_listed_in_the_options(visit, popup_for, options):
    page = wait_until_drawn(visit())
    popup_for(page).get_by_role("switch", name="baking.stackexchange.com").click()
    expect(page.locator("[data-answersift]")).to_have_count(0)
    options.get_by_role("button", name="Switch on baking.stackexchange.com").click()
    expect(page.locator(BADGE)).to_have_count(BREAD_BADGES)


def test_every_control_has_a_name_for_screen_readers(visit, popup_for, options):
    for page in (options, popup_for(wait_until_drawn(visit()))):
        page.get_by_role("switch", name="Fold spam").wait_for()
        tree = page.locator("body").aria_snapshot()
        controls = re.findall(r"- '?(?:button|switch|radio|textbox|spinbutton)\b(.*)", tree)
        assert len(controls) == page.locator(":is(button, input):visible").count()
        assert all(re.match(r' "\w', control) for control in controls), tree


def test_with_every_feature_off_the_popup_says_so(visit, popup_for):
    popup = popup_for(wait_until_drawn(visit()))
    switches = popup.locator("#features").get_by_role("switch")
    expect(switches).to_have_count(3)
    flip_all = "(switches) => switches.forEach((input) => input.click())"
    switches.evaluate_all(flip_all)
    expect(popup.locator("#page-status")).to_have_text("Every feature is switched off")
    switches.evaluate_all(flip_all)
    expect(popup.locator("#page-status")).to_have_text("6 posts read, 1 folded as spam")
    expect(popup.locator("#features [role=switch]:checked")).to_have_count(3)


def test_a_page_with_no_thread_says_so(visit, popup_for):
    expect(popup_for(visit("<p>Welcome")).locator("#page-status")).to_have_text(
        "No thread found on this page"
    )


def test_this_time_lasts_until_the_page_is_left(forum, popup_for):
    popup = popup_for(forum)
    popup.get_by_role("button", name="This time").click()
    expect(forum.locator(BADGE)).to_have_count(BREAD_BADGES)
    expect(popup.locator("#this-time")).to_be_hidden()
    forum.reload()
    expect(popup.locator("#this-time")).to_be_visible()
    assert forum.locator(BADGE).count() == 0


@pytest.mark.parametrize(
    ("button", "patterns", "control"),
    [
        ("Always on this site", ["*://forum.example/*"], "#sites button"),
        ("All sites", ["http://*/*", "https://*/*"], "#all-sites"),
    ],
)
def test_an_allowed_site_runs_on_every_visit_until_taken_back(
    visit, popup_for, options, button, patterns, control
):
    permissions = "chrome.permissions.getAll()"
    at_first = options.evaluate(permissions)
    for pattern in patterns:
        agree_to(options.context, pattern)
    forum = visit(url="https://forum.example/questions/7")
    popup = popup_for(forum)
    popup.add_init_script(REVEAL_ADDRESS.replace("ADDRESS", forum.url))
    popup.reload()
    popup.get_by_role("button", name=button).click()
    expect(forum.locator(BADGE)).to_have_count(BREAD_BADGES)
    expect(popup.locator("#offers")).to_be_hidden()
    wait_for_registration(forum.context, patterns)
    forum.reload()
    expect(forum.locator(BADGE)).to_have_count(BREAD_BADGES)

    built_in = wait_until_drawn(visit())
    options.click(control)
    expect(forum.locator("[data-answersift], [hidden]")).to_have_count(0)
    expect(built_in.locator(BADGE)).to_have_count(BREAD_BADGES)
    options.evaluate("(origins) => chrome.permissions.request({origins})", patterns)
    expect(forum.locator(BADGE)).to_have_count(BREAD_BADGES)
    options.click(control)
    expect(forum.locator("[data-answersift], [hidden]")).to_have_count(0)
    wait_for_registration(forum.context, [])
    assert options.evaluate(permissions) == at_first
    assert page_status(wait_until_drawn(visit()))["posts"] == 6


@pytest.mark.parametrize("typed", ["", "0", "65536", "80.5", "port"])
def test_a_wrong_port_is_named_and_not_saved(options, daemon, typed):
    options.fill("#port", typed)
    options.press("#port", "Enter")
    expect(options.get_by_role("alert")).to_contain_text("1 to 65535")
    assert options.evaluate("chrome.storage.local.get()")["settings"]["port"] == daemon.port


def test_marks_are_counted_exported_and_forgotten(visit, options):
    expect(options.locator("#export")).to_be_disabled()
    wait_until_drawn(visit()).locator(FOLD).get_by_role("button", name="Not spam").click()
    expect(options.locator("#marks")).to_have_text("1 mark in 1 thread")
    with options.expect_download() as download:
        options.click("#export")
    [thread] = map(json.loads, download.value.path().read_text(encoding="utf-8").splitlines())
    assert [answer["labels"] for answer in thread["answers"] if "labels" in answer] == [{"spam": False}]

    options.once("dialog", lambda dialog: dialog.accept())
    options.click("#clear")
    expect(options.locator("#marks")).to_have_text("No marks yet")
