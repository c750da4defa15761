"""A result depends on the thread alone: not on the caches, on batching or on other calls."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from answersift import Analyzer
from tests.core.threads import ANSWER, MIDDLING_ANSWER, SPAM, TITLE, thread


def replies(length, tag):
    texts = (ANSWER, MIDDLING_ANSWER, SPAM, TITLE, "Thanks!")
    return [f"{texts[number % len(texts)]} This is {tag} {number}." for number in range(length)]


@pytest.mark.slow
def test_a_thread_read_piece_by_piece_equals_one_read_at_once(analyzer):
    # More posts than are read in one batch.
    texts = replies(80, "piece")
    for part in (texts[:1], texts[70:77], texts[::-3]):
        analyzer.analyze(thread(*part, title="Another thread"))
    assert analyzer.analyze(thread(*texts)) == Analyzer().analyze(thread(*texts))


@pytest.mark.slow
def test_concurrent_calls_on_a_cold_analyzer_give_the_results_of_lone_ones(analyzer):
    threads = [thread(*replies(length, "call")) for length in range(1, 13)] * 2
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(Analyzer().analyze, threads)) == list(map(analyzer.analyze, threads))


def test_changing_a_result_does_not_change_the_next(analyzer):
    analyzer.analyze(thread(ANSWER))["posts"][1]["quality"]["reasons"].append("Mine")
    assert "Mine" not in analyzer.analyze(thread(ANSWER))["posts"][1]["quality"]["reasons"]


def test_the_same_text_is_read_anew_in_another_role(analyzer):
    source = "Is it <b>safe</b>?"
    as_html, as_text = (analyzer.analyze(thread({key: source}))["posts"][1] for key in ("html", "text"))
    assert as_html["questions"] != as_text["questions"]


def test_an_edited_post_is_judged_anew(analyzer):
    before, after = (analyzer.analyze(thread(ANSWER, text))["posts"][2] for text in (MIDDLING_ANSWER, SPAM))
    assert (before["spam"]["hidden"], after["spam"]["hidden"]) == (False, True)


def test_a_post_that_was_read_in_one_setting_is_read_anew_in_another(analyzer):
    quoting = f"> {SPAM}\n\nPlease report this. Where is the button for that?"
    remark = [{"id": "c1", "text": "This no longer works.", "author": "li"}]
    settings = [
        thread(SPAM, quoting),
        thread(quoting),
        thread({"text": quoting, "author": "mei"}),
        thread(ANSWER, question=quoting),
        thread(ANSWER, question=quoting, title="How do I keep my history intact?"),
        thread({"text": ANSWER, "author": "li", "comments": remark}),
        thread({"text": ANSWER, "author": "omar", "comments": remark}),
        thread("This no longer works.", TITLE),
    ]
    backwards = list(map(Analyzer().analyze, settings[::-1]))
    assert list(map(analyzer.analyze, settings)) == backwards[::-1]


def test_work_that_was_stopped_leaves_nothing_half_done(analyzer):
    given, interrupted = thread(*replies(3, "stop")), Analyzer()
    for allowed in count():
        try:
            analysis = interrupted.analyze(given, checkpoint=iter(range(allowed)).__next__)
        except StopIteration:
            continue
        break
    assert allowed > 2
    assert analysis == analyzer.analyze(given)
