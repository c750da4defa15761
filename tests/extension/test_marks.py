"""Marks in Chromium: how they are stored, found again and exported."""

import json

import pytest

from answersift.formats.thread import read_thread
from tests.extension.fixed_daemon import POSTS, TITLE, page_html, post_html
from tests.extension.pages import BAR, FOLD, change_settings, expect, in_extension, is_shown, wait_until_drawn
from tests.support.browsers import service_worker
from tests.support.daemon import wait_for

URL = "https://build.stackexchange.com/questions/7/node"
READ = """chrome.storage.local.get(null)
  .then((all) => Object.entries(all).filter(([key]) => key.startsWith("marks")))"""


@pytest.fixture(scope="module")
def daemon(fixed_verdicts):
    return fixed_verdicts


@pytest.fixture(autouse=True)
def marks(paired_browser):
    """Calls functions of the marks module. The test's marks end with it."""
    yield lambda function: in_extension(paired_browser, "content/marks.js", function)
    in_extension(paired_browser, "content/marks.js", "clearMarks")


@pytest.fixture
def thread(visit):
    return lambda *extra, **options: wait_until_drawn(visit(page_html(*extra, **options), URL))


def text(name):
    return f"#{name} .js-post-body"


def mark_as_spam(page, name):
    page.locator(f"#{name} [part~=badge-frame]").hover()
    page.get_by_role("button", name="Mark as spam").click()
    page.locator(f"#{name}").get_by_role("button", name="Undo").wait_for()


def test_marks_are_remembered_and_exported(thread, marks):
    page = thread()
    assert marks("exportMarks") == ""
    page.get_by_role("button", name="Not spam").click()
    mark_as_spam(page, "joke")
    again = thread()
    assert [is_shown(again, text(name)) for name in ("spam", "joke")] == [True, False]
    [exported] = map(json.loads, marks("exportMarks").splitlines())
    assert (exported["format"], len(read_thread(exported).replies)) == (1, len(POSTS) - 1)
    labels = {answer["author"]: answer["labels"] for answer in exported["answers"] if "labels" in answer}
    assert labels == {"dev": {"spam": True}, "essays4u": {"spam": False}}

    for name in ("spam", "joke"):
        again.locator(f"#{name}").get_by_role("button", name="Undo").click()
    expect(page.locator(text("joke"))).to_be_visible()
    expect(again.locator(text("spam"))).to_be_hidden()
    wait_for(lambda: not service_worker(page.context).evaluate(READ), "the thread to go")


def test_marks_and_settings_as_version_0_1_wrote_them_still_hold(thread, marks, paired_browser, daemon):
    def key(kind, *parts):
        return f"marks:{kind}:" + json.dumps(["build.stackexchange.com", *parts], separators=(",", ":"))

    thread_key = key("thread", TITLE, "question", "mei")
    records, posts = {}, {}
    for name in ("question", "pin", "spam"):
        author, words, _ = POSTS[name]
        posts[name] = {"id": name, "html": f"<p>{words}</p>", "author": author}
        if name != "question":
            record = {"format": 1, "spam": name == "pin", "post": posts[name], "thread": thread_key}
            records[key("post", name, author, words[:100])] = record
    question, *answers = posts.values()
    records[thread_key] = {
        "format": 1,
        "thread": {"url": URL, "title": TITLE, "question": question, "answers": answers},
    }
    features = {"badges": True, "spam": True, "questions": True}
    settings = {
        "version": 1,
        "port": daemon.port,
        "strictness": "default",
        "features": features,
        "disabledSites": [],
    }
    worker = service_worker(paired_browser)
    worker.evaluate("(records) => chrome.storage.local.set(records)", {**records, "settings": settings})

    page = thread()
    assert [is_shown(page, text(name)) for name in ("pin", "spam")] == [False, True]
    assert marks("countMarks") == {"threads": 1, "marks": 2}
    for name in ("pin", "spam"):
        page.locator(f"#{name}").get_by_role("button", name="Undo").click()
    wait_for(lambda: not worker.evaluate(READ), "the old records to go")


def test_a_mark_outlasts_a_counter_and_a_comment_but_does_not_pass_to_other_text(thread):
    def counted(clicks):
        return post_html("extra", "pat", f"See the guide <span>{clicks}</span> for the steps.")

    mark_as_spam(thread(counted("")), "extra")
    comment = '<ul class="comments"><li id="c9" class="comment"><i class="comment-copy">Hm.</i></ul>'
    assert not is_shown(thread(counted("1.2k").removesuffix("</div>") + comment + "</div>"), text("extra"))
    assert is_shown(thread(post_html("extra", "pat", "Quite another remark.")), text("extra"))


def test_a_double_click_on_not_spam_keeps_the_mark(thread, marks):
    page = thread()
    page.get_by_role("button", name="Not spam").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.get_by_role("button", name="Undo").hover()
    # Marks are saved in turn, so a wrong Undo would have come before this one.
    mark_as_spam(page, "joke")
    assert marks("countMarks")["marks"] == 2


def test_with_folding_off_a_mark_still_has_its_undo(thread, paired_browser, marks):
    page = thread()
    change_settings(paired_browser, features={"badges": True, "spam": False, "questions": True})
    try:
        expect(page.locator(FOLD)).to_have_count(0)
        mark_as_spam(page, "joke")
        assert is_shown(page, text("joke"))
        page.get_by_role("button", name="Undo").click()
        expect(page.locator(FOLD)).to_have_count(0)
        assert marks("countMarks")["marks"] == 0
    finally:
        change_settings(paired_browser, features={"badges": True, "spam": True, "questions": True})


def test_a_best_answer_marked_as_spam_is_no_longer_recommended(thread):
    page = thread()
    mark_as_spam(page, "best")
    expect(page.get_by_role("button", name="Best answer")).to_have_count(0)
    expect(page.locator("[part~=gist]")).to_have_count(0)


def test_the_opening_post_can_be_marked(thread, marks):
    page = thread()
    page.locator("#question").get_by_role("button", name="Mark this post").click()
    page.get_by_role("button", name="Mark as spam").click()
    expect(page.locator(text("question"))).to_be_hidden()
    assert is_shown(page, "h1")
    assert json.loads(marks("exportMarks"))["question"]["labels"] == {"spam": True}


@pytest.mark.parametrize(("record", "cause"), [({"format": 2}, "newer version"), ("x", "damaged")])
def test_unreadable_marks_are_named_and_never_overwritten(thread, marks, record, cause):
    page = thread()
    worker = service_worker(page.context)
    mark_as_spam(page, "joke")
    spoilt = {key: record for key, _ in worker.evaluate(READ)}
    worker.evaluate("(records) => chrome.storage.local.set(records)", spoilt)
    page.locator("#joke [part~=badge]").hover()
    page.get_by_role("button", name="Mark as spam").click()
    expect(page.locator(BAR).get_by_role("note")).to_contain_text(cause)
    assert dict(worker.evaluate(READ)) == spoilt
    with pytest.raises(Exception, match=cause):
        marks("exportMarks")
