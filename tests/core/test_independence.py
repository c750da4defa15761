"""A result depends on the thread alone: not on the caches, on batching or on other calls."""

from concurrent.futures import ThreadPoolExecutor

from answersift import Analyzer
from tests.core.threads import ANSWER, MIDDLING_ANSWER, SPAM, TITLE, thread


def replies(count, tag):
    texts = (ANSWER, MIDDLING_ANSWER, SPAM, TITLE, "Thanks!")
    return [f"{texts[number % len(texts)]} This is {tag} {number}." for number in range(count)]


def test_a_thread_read_piece_by_piece_equals_one_read_at_once(analyzer):
    # More posts than are read in one lot.
    texts = replies(140, "piece")
    for part in (texts[:1], texts[70:77], texts[::-3]):
        analyzer.analyze(thread(*part, title="Another thread"))
    assert analyzer.analyze(thread(*texts)) == Analyzer().analyze(thread(*texts))


def test_concurrent_calls_on_a_cold_analyzer_give_the_results_of_lone_ones(analyzer):
    threads = [thread(*replies(count, "call")) for count in range(1, 13)] * 2
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(Analyzer().analyze, threads)) == list(map(analyzer.analyze, threads))


def test_changing_a_result_does_not_change_the_next(analyzer):
    analyzer.analyze(thread(ANSWER))["posts"][1]["quality"]["reasons"].append("Mine")
    assert "Mine" not in analyzer.analyze(thread(ANSWER))["posts"][1]["quality"]["reasons"]


def test_the_same_text_is_read_anew_in_another_role(analyzer):
    source = "<pre>How do I stop it?</pre> Is it safe?"
    as_html, as_text = (analyzer.analyze(thread({key: source}))["posts"][1] for key in ("html", "text"))
    assert as_html["quality"] != as_text["quality"]


def test_an_edited_post_is_judged_anew(analyzer):
    before, after = (analyzer.analyze(thread(ANSWER, text))["posts"][2] for text in (MIDDLING_ANSWER, SPAM))
    assert (before["spam"]["hidden"], after["spam"]["hidden"]) == (False, True)
