"""The whole path in Chromium: the real extension, paired with the real daemon and its models."""

import json
import re

import pytest

from answersift.formats.thread import read_thread
from tests.extension.pages import (
    ADVICE,
    BADGE,
    BAR,
    BREAD,
    BREAD_BADGES,
    BREAD_QUESTION,
    BREAD_SPAM,
    BREAD_URL,
    BREAD_WITH_IMPORT_MAP,
    FOLD,
    SPAM,
    STRICT_POLICY,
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
    tell_tab,
    wait_until_drawn,
)
from tests.support.browsers import saved_html, saved_pages, service_worker
from tests.support.daemon import wait_for

SPAM_TEXT = f"{BREAD_SPAM} .text"
STACK_OVERFLOW_SPAM = (
    '<div id="answer-99000001" class="answer" data-answerid="99000001">'
    f'<div class="js-vote-count" data-value="0">0</div><div class="s-prose js-post-body">{SPAM}</div></div>'
)


@pytest.fixture
def marks(paired_browser):
    """Calls functions of the marks module. The test's marks end with it."""
    yield lambda function: in_extension(paired_browser, "content/marks.js", function)
    in_extension(paired_browser, "content/marks.js", "clearMarks")


@pytest.fixture
def settings(paired_browser):
    defaults = in_extension(paired_browser, "shared/settings.js", "loadSettings")
    yield lambda **changes: change_settings(paired_browser, **changes)
    change_settings(paired_browser, **defaults)


def mark_as_spam(page, post):
    page.locator(f"{post} [part~=badge]").hover()
    page.get_by_role("button", name="Mark as spam").click()


def test_a_saved_stack_overflow_page_with_one_spam_answer(corpora, visit):
    entry = next(entry for entry in saved_pages() if "stackoverflow.com-21553327" in entry["file"])
    before, opening, after = saved_html(entry).partition('<div id="answer-')
    page = visit(before + STACK_OVERFLOW_SPAM + opening + after, entry["url"])
    expect(page.locator(f".answer {BADGE}")).to_have_count(entry["posts"] - 1)
    expect(page.locator(f".accepted-answer {BADGE} button")).to_have_text("Good answer")
    expect(page.locator(FOLD)).to_have_count(1)
    assert not is_shown(page, "#answer-99000001 .js-post-body")
    assert "Why is this bad?" in highlighted(page)
    page.get_by_role("button", name="Show post").click()
    assert is_shown(page, "#answer-99000001 .js-post-body")


@pytest.mark.parametrize("headers", [None, STRICT_POLICY], ids=["plain", "strict content policy"])
def test_our_own_thread(visit, headers):
    page = wait_until_drawn(visit(headers=headers))
    expect(page.locator(BADGE)).to_have_count(BREAD_BADGES)
    expect(page.locator(f"#answer-101 {BADGE} button")).to_have_text("Good answer")
    expect(page.locator(f"#answer-101 {BADGE} button")).to_have_css("border-radius", "9px")
    assert page.locator(f"#answer-104 {BADGE}").get_attribute("data-label") in ("poor", "aside")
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


def test_a_thread_in_another_language_gets_no_badges_and_a_note(visit):
    sentences = [
        "Warum wird mein Sauerteigbrot immer so fest, obwohl der Teig lange geht und warm steht?",
        "Der Teig braucht in einer kalten Küche viel länger, lass ihn einfach über Nacht stehen.",
        "Ich würde den Starter zweimal am Tag mit Roggenmehl füttern, bis er sich schnell verdoppelt.",
    ]
    answers = "".join(answer_html(number, text) for number, text in enumerate(sentences[1:]))
    page = visit(
        '<div itemscope itemtype="https://schema.org/QAPage"><div itemprop="mainEntity" itemscope '
        f'itemtype="https://schema.org/Question"><p itemprop="text">{sentences[0]}</p>{answers}</div></div>'
    )
    expect(page.locator(BAR).get_by_role("note")).to_be_visible()
    expect(page.locator(f"{BADGE}, {FOLD}")).to_have_count(0)


def test_shortcuts(visit):
    page = wait_until_drawn(visit())
    tell_tab(page, {"type": "command", "name": "best-answer"})
    expect(page.locator("[part~=good]:focus")).to_be_in_viewport()
    tell_tab(page, {"type": "command", "name": "toggle-hidden"})
    assert is_shown(page, SPAM_TEXT)
    tell_tab(page, {"type": "command", "name": "next-question"})
    expect(page.locator(BAR).get_by_role("status")).to_contain_text("?")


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


def test_marks_are_remembered_and_exported(visit, marks):
    page = wait_until_drawn(visit())
    assert marks("exportMarks") == ""
    page.get_by_role("button", name="Not spam").click()
    mark_as_spam(page, "#answer-104")
    expect(page.locator("#answer-104 .text")).to_be_hidden()

    again = wait_until_drawn(visit(url=f"{BREAD_URL}?answertab=newest"))
    assert [is_shown(again, text) for text in (SPAM_TEXT, "#answer-104 .text")] == [True, False]
    [thread] = map(json.loads, marks("exportMarks").splitlines())
    assert (thread["format"], len(read_thread(thread).replies)) == (1, 5)
    labels = [answer.get("labels") for answer in thread["answers"]]
    assert labels == [None, {"spam": False}, None, {"spam": True}, None]

    for post in (BREAD_SPAM, "#answer-104"):
        again.locator(post).get_by_role("button", name="Undo").click()
    expect(page.locator("#answer-104 .text")).to_be_visible()
    expect(again.locator(SPAM_TEXT)).to_be_hidden()
    stored = "chrome.storage.local.get(null).then((all) => JSON.stringify(all))"
    wait_for(lambda: "sourdough" not in service_worker(page.context).evaluate(stored), "the thread to go")


def test_a_mark_does_not_pass_to_another_post_with_the_same_id(visit, marks):
    page = wait_until_drawn(visit(bread_with(answer_html(7, "<p>First text.</p>"))))
    mark_as_spam(page, "#answer-7")
    expect(page.locator("#answer-7 .text")).to_be_hidden()
    assert is_shown(wait_until_drawn(visit(bread_with(answer_html(7, ADVICE)))), "#answer-7 .text")


@pytest.mark.parametrize(("record", "cause"), [({"format": 2}, "newer version"), ("x", "damaged")])
def test_unreadable_marks_are_named_and_never_overwritten(visit, marks, record, cause):
    page = wait_until_drawn(visit())
    worker = service_worker(page.context)
    read = """chrome.storage.local.get(null)
      .then((all) => Object.entries(all).filter(([key]) => key.startsWith("marks")))"""
    mark_as_spam(page, "#answer-104")
    spoilt = {key: record for key, _ in wait_for(lambda: worker.evaluate(read), "the mark")}
    worker.evaluate("(records) => chrome.storage.local.set(records)", spoilt)
    expect(page.locator("#answer-104 .text")).to_be_visible()
    mark_as_spam(page, "#answer-104")
    expect(page.locator(BAR).get_by_role("note")).to_contain_text(cause)
    assert dict(worker.evaluate(read)) == spoilt
    with pytest.raises(Exception, match=cause):
        marks("exportMarks")


def test_a_page_with_no_thread_is_left_alone_until_one_arrives(visit):
    page = visit("<h1>Tags</h1><p>Nothing to see. Why not?</p>")
    assert wait_for(lambda: page_status(page), "the content script")["reader"] is None
    assert page.inner_html("body") == "<h1>Tags</h1><p>Nothing to see. Why not?</p>"
    page.evaluate("(html) => void (document.body.innerHTML = html)", BREAD)
    expect(page.locator(BADGE)).to_have_count(BREAD_BADGES)
