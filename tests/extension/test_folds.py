"""Folds, with the overlay alone in a real browser."""

import pytest

from tests.extension.overlay_alone import URL, post, show, verdict
from tests.extension.pages import FOLD, expect, is_shown

LAYOUTS = {
    "block": post("s", "Buy now"),
    "text only": '<p class="post" id="s">Buy now</p>',
    "table row": '<table><tr class="post" id="s"><td>me<td><i>date</i><br><span class="text">Buy now</table>',
    "cell": '<table><tr class="post" id="s"><td>me<td class="text">Buy now</table>',
    "web component": '<x-post class="post" id="s"><template shadowrootmode="open"><slot name="t"></slot>'
    '</template><div slot="t" class="text">Buy now</div></x-post>',
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_spam_folds_to_one_line_with_its_reason_and_opens_again(load, layout):
    page = show(load(LAYOUTS[layout]), verdict("s", "poor", spam=True))
    expect(page.get_by_role("note", name="Reads like an advert")).to_be_visible()
    assert "Buy now" not in page.inner_text("body")
    assert 20 < page.locator("body").bounding_box()["height"] < 70
    page.get_by_role("button", name="Show post").click()
    assert "Buy now" in page.inner_text("body")
    page.get_by_role("button", name="Hide post", expanded=True).click()
    assert "Buy now" not in page.inner_text("body")


@pytest.mark.parametrize("columns", ["display: grid; grid-template-columns: 60px 1fr", "display: flex"])
def test_opened_spam_keeps_its_columns_and_the_keyboard_focus(load, columns):
    page = load(f"<style>.post {{ {columns} }} .text {{ flex: 1 }}</style>", post("s"))
    column = "({ offsetLeft, offsetWidth }) => [offsetLeft, offsetWidth]"
    before = page.locator(".text").evaluate(column)
    show(page, verdict("s", spam=True)).get_by_role("button", name="Show post").press("Enter")
    assert page.locator(".text").evaluate(column) == before
    page.keyboard.press("Enter")
    assert not is_shown(page, ".text")
    expect(page.get_by_role("button", name="Show post")).to_be_focused()


def test_the_browsers_search_opens_a_fold(load):
    page = show(load(post("s", "Buy pills now")), verdict("s", spam=True))
    # A text fragment runs the same search and reveal as find-in-page, which a test cannot type into.
    page.goto(f"{URL}#:~:text=pills")
    expect(page.locator(FOLD)).to_have_attribute("data-open", "true")
    assert is_shown(page, "#s b")


def test_replies_under_spam_stay_visible_also_when_they_arrive_later(load):
    page = load(post("s", "Buy now", f"<div id=replies>{post('r')}</div><div id=more></div>"))
    show(page, verdict("s", spam=True), verdict("r", "good"))
    assert [is_shown(page, text) for text in ["#s > .text", "#r .text"]] == [False, True]
    page.evaluate("(html) => (more.innerHTML = html)", post("late"))
    show(page, verdict("s", spam=True), verdict("r", "good"))
    assert is_shown(page, "#late .text")


@pytest.mark.parametrize(
    ("suffix", "shown"),
    [
        *[(end, True) for end in ["#post-12", "#12", "#p12", "/12", "/post-12/", "?t=3&p=12", "#anchor"]],
        *[(end, False) for end in ["", "#post-13", "?page=12", "/page/12", "/page-12", "#reply"]],
    ],
)
def test_a_permalinks_target_is_never_folded(load, suffix, shown):
    page = load('<a id="anchor"></a>', post("post-12", replies=post("reply")), address=URL + suffix)
    show(page, verdict("post-12", spam=True))
    assert is_shown(page, "#post-12 .text") == shown


@pytest.mark.parametrize(
    "script", ["location.hash = 'post-12'", "history.pushState(null, '', '/t/thread/12')"]
)
def test_following_a_link_to_folded_spam_opens_it_but_scrolling_past_does_not(load, script):
    page = show(load(post("post-12")), verdict("post-12", spam=True))
    page.evaluate("history.replaceState(null, '', '/t/other/12')")
    assert not is_shown(page, ".text")
    page.evaluate(script)
    expect(page.locator(FOLD)).to_have_attribute("data-open", "true")


@pytest.mark.parametrize("state", ["", "open"])
def test_a_fold_hides_neither_its_line_nor_a_reply_in_a_post_that_the_site_can_collapse(load, state):
    content = f'<summary>author</summary><div><div class="text">Buy now</div>{post("r")}</div>'
    page = load(f'<div class="post" id="s"><details {state}>{content}</details></div>')
    show(page, verdict("s", spam=True), verdict("r", "good"))
    for _ in range(2):
        expect(page.get_by_role("button", name="Show post")).to_be_visible()
        assert is_shown(page, "#r .text") == page.evaluate("s.querySelector('details').open")
        assert "Buy now" not in page.inner_text("body")
        page.click("summary")


def test_a_comment_under_folded_spam_stays_visible_and_is_not_judged_as_a_reply(load):
    page = load(post("s", "Buy now", replies=post("comment", "This is a scam.")))
    show(page, verdict("s", spam=True))
    assert not is_shown(page, "#s > .text")
    assert is_shown(page, "#comment .text")
    expect(page.locator("#comment [data-answersift]")).to_have_count(0)
