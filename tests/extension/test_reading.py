"""What a reader sees and does, in Chromium and Firefox, with fixed verdicts from the real daemon."""

import pytest

from tests.extension.fixed_daemon import (
    ASKED,
    CAUTION,
    COMMAND,
    FAILED,
    OUTDATED,
    SPAM,
    WORKED,
    page_html,
    post_html,
)
from tests.extension.readers import SIZE, paired_reader
from tests.support.firefox import FIREFOX, GECKODRIVER

NEEDS_FIREFOX = pytest.mark.skipif(
    not (FIREFOX and GECKODRIVER), reason="Firefox or geckodriver is not on PATH"
)
THREAD = page_html()
CURRENT = "(text) => [...CSS.highlights.get('answersift-current') ?? []].some((range) => `${range}` === text)"
APPEND = "(html) => answers.insertAdjacentHTML('beforeend', html)"
REMOVE = "(id) => document.getElementById(id).remove()"


@pytest.fixture(scope="module", params=["chromium", pytest.param("firefox", marks=NEEDS_FIREFOX)])
def browser(request, fixed_verdicts):
    with paired_reader(request.param, fixed_verdicts) as reader:
        yield reader


@pytest.fixture
def reader(browser):
    browser.reset()
    return browser


def test_the_summary_says_what_solved_it_and_what_to_distrust(reader):
    reader.open(THREAD + "<textarea id='box'></textarea>")
    [summary] = reader.texts("summary")
    told = ["Solved", "2 others have this problem", "Best answer, by tomasz", "Worked for the asker"]
    assert [words for words in [*told, WORKED, CAUTION, OUTDATED] if words not in summary] == []
    approaches = ["Pin Node", "Start Node", "Clear the cache", "Turn off"]
    reader.click("more", "1 more warning and 1 more approach")
    reader.sees("more", "Show fewer")
    assert [
        text[: len(start)] for text, start in zip(reader.texts("approach"), approaches, strict=True)
    ] == approaches

    reader.click("copy")
    reader.click("best-link")
    reader.arrives_at("#best")
    reader.run("() => document.getElementById('box').focus()")
    reader.paste()
    reader.until("(text) => document.getElementById('box').value === text", COMMAND)


def test_on_part_of_a_thread_the_summary_claims_less(reader):
    reader.open(page_html(names=["metoo1", "windows"]) + '<link rel="next" href="?page=2">')
    assert reader.texts("summary-heading") == [
        "No answer on this page2 replies read, later ones not · 1 other has this problem"
    ]
    later = page_html(names=["best", "joke"]).replace(post_html("question", day=1), "")
    reader.open(later, "?page=2").sees("summary", "Best on this page")
    reader.sees("summary", "earlier ones not")


def test_badges_differ_and_their_cards_quote_the_evidence_and_lead_to_it(reader):
    reader.open(THREAD)
    words = {
        "best": "Best answer",
        "old": "Outdated",
        "cache": "Failed",
        "unsafe": "Disputed",
        "scam": "Caution",
    }
    assert {post: reader.texts("badge", f"#{post}")[0] for post in words} == words
    reader.click("badge", scope="#scam")
    reader.sees("card", CAUTION)
    for post, sentence, source in [("cache", FAILED, "#tried"), ("old", OUTDATED, "#old .comment")]:
        reader.click("badge", scope=f"#{post}")
        reader.click("evidence", sentence)
        reader.arrives_at(source)
        assert reader.run(CURRENT, sentence)
    reader.click("badge", scope="#old")
    reader.click("pointer", "See the newer answer by tomasz")
    reader.arrives_at("#best")


def test_answers_only_folds_runs_of_asides_and_is_reversible(reader):
    asides = ["metoo1", "metoo2", "tried", "thanks", "joke", "bot"]
    assert all(map(reader.open(THREAD).shows, asides))
    reader.click("answers-only")
    reader.waits_to_show("bot", False)
    reader.open(THREAD)
    assert not any(map(reader.shows, asides))
    assert all(map(reader.shows, ["best", "cache", "windows", "scam"]))
    assert reader.texts("fold-toggle")[:3] == [
        "2 others have this problem",
        "1 reply with thanks or feedback",
        "1 reply with thanks or feedback · 1 side remark",
    ]
    reader.click("fold-toggle", "2 others")
    reader.waits_to_show("metoo2")
    reader.click("one-line", WORKED)
    reader.arrives_at("#thanks")
    reader.click("answers-only")
    for post in asides:
        reader.waits_to_show(post)


def test_a_question_leads_to_its_answer_and_the_list_shows_the_open_ones(reader):
    reader.open(THREAD)
    reader.click_at(
        "(text) => [...CSS.highlights.get('answersift-answered')].find((r) => `${r}` === text)", ASKED
    )
    reader.arrives_at("#best")
    reader.click("list-toggle")
    assert reader.texts("question-facts") == [
        "mei · Asks how to do itAnswered by tomasz",
        "ivy · Asks how to do itStill open",
    ]


def test_a_spam_mark_folds_like_posts_in_other_threads_until_it_is_undone(reader):
    advert = 'Our <a href="https://fix.example/now">repair tool</a> ends every error, ring 020 7946 0958.'
    marked = page_html(post_html("advert", "pat", advert), names=["windows"], title="Show and tell: my tool")
    reader.open(marked)
    assert reader.texts("badge") == reader.texts("summary") == []
    reader.click("menu", scope="#advert")
    reader.click("mark", "Mark as spam")
    reader.waits_to_show("advert", False)

    alike = {"link": "Try https://fix.example/now/", "number": "Phone +44 20-7946-0958"}
    other = page_html(*(post_html(name, name, text) for name, text in alike.items()))
    assert not any(map(reader.open(other).shows, alike))
    reader.sees("fold", "same link as a post that you marked", "#link")
    reader.open(marked).click("mark", "Undo")
    reader.waits_to_show("advert")
    assert all(map(reader.open(other).shows, alike))


def test_not_spam_spares_the_authors_other_posts(reader):
    reader.open(
        page_html(
            post_html("own", "essays4u", f"Hi. {SPAM}"),
            post_html("other", "kim", f"Hey. {SPAM} Or 0800 555 0123."),
        )
    )
    reader.click("mark", "Not spam", "#spam")
    reader.waits_to_show("own")
    assert not reader.shows("other")
    reader.click("mark", "Undo")
    reader.waits_to_show("own", False)


def test_a_shortcut_opens_no_card_and_leaves_the_space_bar_to_scroll(reader):
    reader.open(THREAD).click("list-toggle")
    reader.shortcut("best-answer")
    reader.arrives_at("#best")
    before = reader.run("() => scrollY")
    reader.press("Space")
    reader.until("(before) => scrollY > before + 100", before)
    assert reader.texts("card") == []
    reader.shortcut("toggle-hidden")
    reader.waits_to_show("spam")
    reader.shortcut("next-question")
    reader.until("() => CSS.highlights.has('answersift-current')")


def test_the_keyboard_alone_does_it_all(reader):
    reader.open(THREAD)
    for words, place in [("Best answer, by", "#best"), (WORKED, "#thanks")]:
        reader.tab_to(words)
        reader.press("Enter")
        reader.arrives_at(place)
    reader.open(page_html(names=["best", "joke"])).tab_to("Mark this post")
    reader.press("Enter")
    reader.tab_to("Mark as spam")
    reader.press("Enter")
    reader.waits_to_show("question", False)
    reader.tab_to("Undo")
    reader.press("Enter")
    reader.waits_to_show("question")
    reader.tab_to("Answers only")
    reader.press("Space")
    reader.waits_to_show("joke", False)


def test_the_bar_and_summary_fit_390_pixels_and_stay_shrunk(reader):
    reader.open(THREAD).narrow(390)
    try:
        reader.until("() => innerWidth === 390")
        reader.click("list-toggle")
        outside = """() => [...document.querySelectorAll("answersift-ui")]
          .flatMap((host) => [...host.shadowRoot.querySelectorAll("button, [part~=surface], [part=summary]")])
          .map((part) => part.getBoundingClientRect())
          .filter(({ left, right }) => left < 0 || right > document.documentElement.clientWidth).length"""
        assert reader.run(outside) == 0
    finally:
        reader.narrow(SIZE["width"])
    reader.until("() => innerWidth > 390")
    reader.click("logo")
    reader.click("summary-toggle")
    reader.open(THREAD)
    assert reader.texts("controls") == reader.texts("gist") == []
    reader.sees("summary", "Solved")


def test_posts_that_load_and_leave_while_the_background_sleeps(reader):
    reader.open(page_html(names=["metoo1"])).sees("summary", "Open")
    reader.stop_background()
    reader.run(APPEND, post_html("best") + post_html("spam"))
    reader.sees("summary", "Answered")
    reader.waits_to_show("spam", False)
    reader.run(APPEND, post_html("thanks"))
    reader.sees("summary", "Solved")
    reader.run(REMOVE, "best")
    reader.sees("summary", "not loaded in the page")
    assert reader.texts("best-link") == []
    reader.run(APPEND, post_html("best"))
    reader.click("best-link")
    reader.arrives_at("#best")


def test_injecting_the_script_again_starts_no_second_overlay(reader):
    reader.open(page_html(names=["metoo1", "best"])).sees("summary", "Answered")
    reader.run("() => document.querySelector('#best answersift-ui').setAttribute('data-earlier', '')")
    reader.inject_again()
    reader.run(APPEND, post_html("thanks"))
    reader.sees("summary", "Solved")
    assert len(reader.texts("summary")) == 1
    assert reader.run("() => document.querySelectorAll('#best [data-earlier]').length") == 1
