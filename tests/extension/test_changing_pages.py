"""The real extension on pages that change, and with a daemon or worker that goes away."""

import pytest

from tests.extension.pages import (
    ADVICE,
    BADGE,
    BAR,
    BREAD,
    BREAD_BADGES,
    BREAD_QUESTION,
    BREAD_SPAM,
    FOLD,
    SPAM,
    SUMMARY,
    answer_html,
    bread_with,
    discourse_page,
    discourse_post,
    expect,
    highlighted,
    page_status,
    wait_until_drawn,
)
from tests.support.browsers import service_worker
from tests.support.daemon import DaemonProcess, wait_for

APPEND = "(html) => thread.insertAdjacentHTML('beforeend', html)"
REWRITE = "(element, html) => void (element.innerHTML = html)"
COUNT_REMOVALS = """() => {
  window.removals = 0;
  new MutationObserver((records) => {
    removals += records.flatMap((r) => [...r.removedNodes]).filter((node) => node.dataset?.answersift).length;
  }).observe(document, { childList: true, subtree: true });
}"""


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    """This module stops its daemon, so it has its own."""
    with DaemonProcess(tmp_path_factory.mktemp("daemon-home")) as process:
        yield process


@pytest.fixture
def sent(paired_browser):
    """Returns the threads that have reached the worker during this test."""
    worker = service_worker(paired_browser)
    worker.evaluate("""() => {
      const keep = ({ thread }) => void (thread && sent.push(thread));
      if (!self.sent) chrome.runtime.onMessage.addListener(keep);
      self.sent = [];
    }""")
    return lambda: worker.evaluate("sent")


def test_added_posts_are_judged_and_the_others_do_not_flicker(visit):
    page = wait_until_drawn(visit())
    page.evaluate(COUNT_REMOVALS)
    page.evaluate(APPEND, answer_html(1, ADVICE) + answer_html(2, SPAM))
    expect(page.locator(BADGE)).to_have_count(BREAD_BADGES + 1)
    expect(page.locator("#answer-2 .text")).to_be_hidden()
    assert page.evaluate("removals") == 0


def test_an_edited_post_is_judged_again(visit):
    page = wait_until_drawn(visit())
    page.locator(f"{BREAD_SPAM} .text").evaluate(REWRITE, ADVICE)
    expect(page.locator(f"{BREAD_SPAM} {BADGE} button")).to_be_visible()
    expect(page.locator(FOLD)).to_have_count(0)
    page.locator("#question .text").evaluate(REWRITE, "<p>Which flour should I use for sourdough?</p>")
    wait_for(lambda: "Which flour should I use for sourdough?" in highlighted(page), "the new question")
    assert BREAD_QUESTION not in highlighted(page)


def test_navigation_within_the_page(visit):
    page = wait_until_drawn(visit())
    navigate = "([path, html]) => (history.pushState(null, '', path), void (document.body.innerHTML = html))"
    page.evaluate(
        navigate, ["/questions/8/rye", bread_with(answer_html(1, ADVICE)).replace("sourdough", "rye")]
    )
    expect(page.locator(BADGE)).to_have_count(BREAD_BADGES + 1)
    assert "Why does my rye come out dense?" in highlighted(page)
    expect(page.locator(BAR)).to_have_count(1)
    page.evaluate(navigate, ["/tags", "<h1>Tags</h1>"])
    page.wait_for_function("CSS.highlights.size === 0")
    expect(page.locator("[data-answersift]")).to_have_count(0)


def test_recycled_posts_are_redrawn_without_asking_again(visit, sent):
    texts = ["<p>Why is my sourdough so dense?</p>", ADVICE, SPAM, "<p>Feed the starter more often.</p>"]
    posts = [discourse_post(number, text) for number, text in enumerate(texts, 1)]
    page = wait_until_drawn(visit(discourse_page(posts)))
    page.get_by_role("button", name="Show post").click()
    cloaked = [
        f'<div class="post-stream--cloaked" data-post-number="{number}"></div>' for number in (1, 2, 3)
    ]
    page.locator(".post-stream").evaluate(REWRITE, "".join([*cloaked, posts[3]]))
    expect(page.locator(BADGE)).to_have_count(1)
    page.locator(".post-stream").evaluate(REWRITE, "".join(posts))
    expect(page.locator(BADGE)).to_have_count(2)
    expect(page.locator(FOLD)).to_have_attribute("data-open", "true")
    assert len(sent()) == 1


def test_on_a_later_page_the_first_reply_is_not_the_question(visit, sent):
    page = visit(discourse_page([discourse_post(21, ADVICE), discourse_post(22, "<p>Use rye flour.</p>")]))
    expect(page.locator(f"#post_21 {BADGE}")).to_have_count(1)
    assert sent()[0]["partial"]


def test_a_long_thread_asks_about_the_posts_in_view_first(visit, sent):
    answers = [answer_html(1000 + number, f"<p>Let it rise for {number} hours.</p>") for number in range(90)]
    page = visit(
        bread_with(*answers) + "<script>document.getElementById('answer-1040').scrollIntoView()</script>"
    )
    expect(page.locator(SUMMARY)).to_contain_text("95 replies read")
    first, whole = ([answer["html"] for answer in thread["answers"]] for thread in sent())
    assert (len(whole), len(first) < 15) == (95, True)
    assert any("for 40 hours" in html for html in first)


def test_an_ordinary_thread_is_sent_whole_and_once(visit, sent):
    answers = [answer_html(1000 + number, f"<p>Let it rise for {number} hours.</p>") for number in range(60)]
    wait_until_drawn(visit(bread_with(*answers)))
    assert [len(thread["answers"]) for thread in sent()] == [65]


def test_pausing_clears_open_tabs_and_resuming_restores_them(visit, daemon):
    page = wait_until_drawn(visit())
    daemon.request("PUT", "/v1/pause", {"paused": True})
    try:
        expect(page.locator("[data-answersift], [hidden]")).to_have_count(0)
        assert highlighted(page) == []
    finally:
        daemon.request("PUT", "/v1/pause", {"paused": False})
    expect(page.locator(BADGE)).to_have_count(BREAD_BADGES)


def test_a_storm_of_mutations_costs_one_more_request(visit, sent):
    page = wait_until_drawn(visit())
    page.evaluate("""async () => {
      const clock = document.querySelector("header");
      for (let tick = 0; tick < 5000; tick++) {
        clock.textContent = tick;
        await (tick % 100 ? null : new Promise((resolve) => setTimeout(resolve, 10)));
      }
    }""")
    page.evaluate(APPEND, answer_html(1, ADVICE))
    expect(page.locator(BADGE)).to_have_count(BREAD_BADGES + 1)
    assert len(sent()) == 2


def test_pages_are_untouched_while_the_daemon_is_down_and_recover_with_it(visit, daemon):
    earlier = wait_until_drawn(visit(url="https://stackoverflow.com/questions/1/earlier"))
    daemon.stop()
    try:
        page = visit(BREAD + "<script>window.before = document.body.outerHTML</script>")
        assert "not running" in wait_for(lambda: (page_status(page) or {}).get("problem"), "the failure")
        assert page.evaluate("document.body.outerHTML === before && !CSS.highlights.size")
        # What was judged stays, but a verdict does not outlive its text.
        earlier.locator(f"{BREAD_SPAM} .text").evaluate(REWRITE, ADVICE)
        expect(earlier.locator(FOLD)).to_have_count(0)
        expect(earlier.locator(BADGE)).to_have_count(BREAD_BADGES)
    finally:
        daemon.start()
    expect(page.locator(BADGE)).to_have_count(BREAD_BADGES)
    expect(earlier.locator(BADGE)).to_have_count(BREAD_BADGES + 1)
