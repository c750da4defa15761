"""The whole path in Chromium: the real extension, paired with the real daemon and its models."""

import re

import pytest

from tests.extension.pages import (
    BADGE,
    BREAD,
    BREAD_BADGES,
    BREAD_QUESTION,
    BREAD_SPAM,
    BREAD_URL,
    BREAD_WITH_IMPORT_MAP,
    FOLD,
    SPAM,
    STRICT_POLICY,
    SUMMARY,
    answer_html,
    bread_with,
    change_settings,
    discourse_page,
    discourse_post,
    expect,
    highlighted,
    in_extension,
    is_shown,
    page_status,
    wait_until_drawn,
)
from tests.support.browsers import saved_html, saved_pages
from tests.support.daemon import wait_for

SPAM_TEXT = f"{BREAD_SPAM} .text"
STACK_OVERFLOW_SPAM = (
    '<div id="answer-99000001" class="answer" data-answerid="99000001">'
    f'<div class="js-vote-count" data-value="0">0</div><div class="s-prose js-post-body">{SPAM}</div></div>'
)


@pytest.fixture
def settings(paired_browser):
    defaults = in_extension(paired_browser, "shared/settings.js", "loadSettings")
    yield lambda **changes: change_settings(paired_browser, **changes)
    change_settings(paired_browser, **defaults)


def test_a_saved_stack_overflow_page_with_one_spam_answer(corpora, visit):
    entry = next(entry for entry in saved_pages() if "stackoverflow.com-21553327" in entry["file"])
    before, opening, after = saved_html(entry).partition('<div id="answer-')
    page = visit(before + STACK_OVERFLOW_SPAM + opening + after, entry["url"])
    expect(page.locator(f".answer {BADGE}")).to_have_count(entry["posts"] - 1)
    expect(page.locator(SUMMARY)).to_have_attribute("data-status", "solved")
    expect(page.locator(FOLD)).to_have_count(1)
    assert not is_shown(page, "#answer-99000001 .js-post-body")
    assert "Why is this bad?" in highlighted(page)
    page.get_by_role("button", name="Show post").click()
    assert is_shown(page, "#answer-99000001 .js-post-body")


@pytest.mark.parametrize("headers", [None, STRICT_POLICY], ids=["plain", "strict content policy"])
def test_our_own_thread(visit, headers):
    page = wait_until_drawn(visit(headers=headers))
    expect(page.locator(BADGE)).to_have_count(BREAD_BADGES)
    expect(page.locator(f"#answer-101 {BADGE} button")).to_have_text("Best answer")
    expect(page.locator(SUMMARY)).to_contain_text("Best answer, by tomasz")
    expect(page.locator(f"#answer-101 {BADGE} button")).to_have_css("border-radius", "9px")
    assert page.locator(f"#answer-104 {BADGE}").get_attribute("data-label") != "good"
    assert not is_shown(page, SPAM_TEXT)
    assert page.locator(f"{BREAD_SPAM} [part=fold-reason]").inner_text()
    assert {"Why does my sourdough come out dense?", BREAD_QUESTION} <= set(highlighted(page))
    assert page_status(page) | {"reader": None} == {"reader": None, "posts": 6, "hidden": 1, "problem": None}


def test_the_pages_own_modules_still_load(visit):
    assert wait_until_drawn(visit(BREAD_WITH_IMPORT_MAP)).evaluate("window.mapped")


def test_a_redesign_that_breaks_a_platforms_reader_still_gets_badges(visit):
    redesigned = re.sub(r' item(scope|type="[^"]*"|prop="[^"]*")', "", BREAD)
    page = wait_until_drawn(visit(redesigned.replace("<h1", '<h1 id="question-header"')))
    expect(page.locator(BADGE)).to_have_count(BREAD_BADGES)
    assert (page_status(page)["reader"], is_shown(page, SPAM_TEXT)) == ("generic", False)


@pytest.mark.parametrize(
    "disguise",
    [lambda word: "\u200b".join(word), lambda word: f"\u202e{word[::-1]}\u202c"],
    ids=["invisible characters", "reversed text"],
)
def test_disguised_spam_is_folded(visit, disguise):
    spam = re.sub(r"essays?\b(?!\.)|WhatsApp|helpline|guaranteed", lambda word: disguise(word[0]), SPAM)
    page = wait_until_drawn(visit(bread_with(answer_html(1, spam))))
    assert not is_shown(page, "#answer-1 .text")


def test_a_moderators_post_is_never_folded(visit):
    posts = [
        discourse_post(1, "<p>Why is my sourdough so dense?</p>"),
        discourse_post(2, SPAM),
        discourse_post(3, SPAM).replace("<a data-user-card", '<a class="moderator" data-user-card'),
    ]
    page = wait_until_drawn(visit(discourse_page(posts)))
    assert [is_shown(page, f"#post_{number} .cooked") for number in (2, 3)] == [False, True]


def test_the_daemon_hears_only_the_origin_of_the_address(visit, paired_browser):
    footnote = answer_html(1, '<p>See <a href="#note">the note</a> and <a href="">this page</a>.</p>')
    with paired_browser.expect_event("request", lambda request: "/v1/analyze" in request.url) as sent:
        wait_until_drawn(visit(bread_with(footnote), f"{BREAD_URL}?key=private&a=1#answer-1"))
    assert sent.value.post_data_json["url"] == "https://baking.stackexchange.com"
    assert "the note" in sent.value.post_data
    assert not re.search("private|questions/7", sent.value.post_data)


def test_switches_take_effect_on_an_open_page(visit, settings):
    page = wait_until_drawn(visit())
    settings(features={"badges": False, "spam": True, "questions": False})
    expect(page.locator(BADGE)).to_have_count(0)
    assert (highlighted(page), is_shown(page, SPAM_TEXT)) == ([], False)
    settings(features={"badges": True, "spam": False, "questions": True})
    expect(page.locator(SPAM_TEXT)).to_be_visible()
    assert BREAD_QUESTION in highlighted(page)
    settings(disabledSites=["baking.stackexchange.com"])
    expect(page.locator("[data-answersift], [hidden]")).to_have_count(0)
    assert highlighted(page) == []
    settings(disabledSites=[])
    expect(page.locator(f"#answer-101 {BADGE}")).to_have_count(1)


def test_a_page_with_no_thread_is_left_alone_until_one_arrives(visit):
    page = visit("<h1>Tags</h1><p>Nothing to see. Why not?</p>")
    assert wait_for(lambda: page_status(page), "the content script")["reader"] is None
    assert page.inner_html("body") == "<h1>Tags</h1><p>Nothing to see. Why not?</p>"
    page.evaluate("(html) => void (document.body.innerHTML = html)", BREAD)
    expect(page.locator(BADGE)).to_have_count(BREAD_BADGES)
