"""The whole path in Firefox, on a page with the strictest content policy."""

import pytest

from tests.extension.pages import (
    ADVICE,
    BADGE,
    BREAD,
    BREAD_BADGES,
    BREAD_QUESTION,
    BREAD_SPAM,
    BREAD_URL,
    BREAD_WITH_IMPORT_MAP,
    FOLD,
    HIGHLIGHTED,
    STRICT_POLICY,
    answer_html,
)
from tests.support.daemon import pair_firefox, wait_for
from tests.support.firefox import FIREFOX, GECKODRIVER, ORIGIN, firefox

pytestmark = pytest.mark.skipif(not (FIREFOX and GECKODRIVER), reason="Firefox or geckodriver is not on PATH")

STRICT_URL = BREAD_URL.replace("https:", "http:")
PLAIN_URL = f"{STRICT_URL}?plain"


@pytest.fixture(scope="module")
def driver(daemon):
    with firefox({STRICT_URL: (BREAD, STRICT_POLICY), PLAIN_URL: (BREAD_WITH_IMPORT_MAP, {})}) as driver:
        browser = pair_firefox(driver, daemon, ORIGIN)
        yield driver
        daemon.request("DELETE", f"/v1/browsers/{browser}")


def wait_for_badges(driver, count):
    wait_for(lambda: len(driver.find_elements("css selector", BADGE)) == count, f"{count} badges")


def widget(driver, host, name):
    return driver.find_element("css selector", host).shadow_root.find_element(
        "css selector", f"[part~={name}]"
    )


def spam_height(driver):
    return driver.find_element("css selector", f"{BREAD_SPAM} .text").rect["height"]


def test_badges_folded_spam_and_highlights(driver):
    driver.get(STRICT_URL)
    wait_for_badges(driver, BREAD_BADGES)
    badge = widget(driver, f"#answer-101 {BADGE}", "badge")
    assert badge.accessible_name.startswith("Best answer")
    assert badge.value_of_css_property("border-radius") == "9px"
    assert BREAD_QUESTION in driver.execute_script(f"return {HIGHLIGHTED}")
    assert not driver.execute_script("return find('Likely spam')")
    assert spam_height(driver) == 0
    widget(driver, FOLD, "fold-toggle").click()
    assert spam_height(driver) > 0


def test_added_posts_and_remembered_marks(driver):
    driver.get(PLAIN_URL)
    wait_for_badges(driver, BREAD_BADGES)
    assert driver.execute_script("return window.mapped")
    driver.execute_script("thread.insertAdjacentHTML('beforeend', arguments[0])", answer_html(1, ADVICE))
    wait_for_badges(driver, BREAD_BADGES + 1)
    widget(driver, FOLD, "mark").click()
    wait_for_badges(driver, BREAD_BADGES + 2)
    driver.refresh()
    wait_for_badges(driver, BREAD_BADGES + 1)
    assert spam_height(driver) > 0
