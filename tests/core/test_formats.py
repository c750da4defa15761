import copy
import json
import re

import pytest

from answersift import Analyzer, ThreadError
from answersift.formats.thread import MAX_POSTS, MAX_REQUEST_BYTES, load_json
from tests.core.shapes import assert_well_formed
from tests.core.threads import ANSWER, SPAM, TITLE, asked_in, thread

EVERY_FIELD = {
    "text": ANSWER,
    "author": "li",
    "created": "2026-07-01T09:30:00Z",
    "score": 4,
    "accepted": False,
    "reputation": 310,
    "author_posts": 52,
    "role": "moderator",
    "parent_id": "q",
}


def test_an_analysis_has_the_documented_shape(analyzer):
    full = thread(EVERY_FIELD, SPAM, TITLE, "", url="https://example.org/t/12")
    analysis = analyzer.analyze(full)
    assert_well_formed(analysis, full)
    assert set(analysis) == {"models", "language", "posts", "related"}
    assert (analysis["models"], analysis["language"]) == (analyzer.about["version"], "en")


@pytest.mark.parametrize("answers", [{}, {"answers": None}, {"answers": []}])
def test_a_question_alone_is_a_thread(analyzer, answers):
    analysis = analyzer.analyze({"question": {"id": "q", "text": ""}, **answers})
    assert [post["id"] for post in analysis["posts"]] == ["q"]
    assert analysis["language"] is None


def test_unknown_keys_are_ignored_and_the_input_is_left_alone(analyzer):
    given = thread({"text": ANSWER, "avatar": {"size": [1, 2]}}, tags=["git"])
    before = copy.deepcopy(given)
    assert analyzer.analyze(given) == analyzer.analyze(thread(ANSWER))
    assert given == before


def test_numbers_may_be_written_as_strings(analyzer):
    as_string, as_number = (analyzer.analyze(thread({"text": ANSWER, "score": votes})) for votes in ("4", 4))
    assert as_string == as_number


def test_html_is_read_in_preference_to_text(analyzer):
    assert asked_in(analyzer, {"html": "<p>Is it red?</p>", "text": "Is it blue?"}) == ["Is it red?"]
    assert asked_in(analyzer, {"html": "", "text": "Is it blue?"}) == ["Is it blue?"]


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ([], "object"),
        ({"answers": []}, "question"),
        ({"question": {"text": "Why?"}}, "`id`"),
        (thread({"id": 7, "text": "Yes"}), "answers[0].id"),
        (thread("Yes", {"id": "a1", "text": "No"}), "answers[1].id"),
        (thread({"html": None}), "`answers[0]` needs `html` or `text`"),
        (thread({"text": "Yes", "score": "many"}), "answers[0].score"),
        (thread({"text": "Yes", "score": float("nan")}), "answers[0].score"),
        (thread({"text": "Yes", "reputation": float("inf")}), "answers[0].reputation"),
        (thread(*[""] * MAX_POSTS), "limit of 5,000"),
        (thread("a" * MAX_REQUEST_BYTES), "limit of 16 MiB"),
    ],
)
def test_what_is_not_a_thread_is_refused_with_its_cause(analyzer, given, named):
    with pytest.raises(ThreadError, match=re.escape(named)):
        analyzer.analyze(given)


@pytest.mark.parametrize(
    ("document", "cause"),
    [("[" * 200_000, "nested too deeply"), ("{", "Not valid JSON"), (b'"\xff"', "Not valid JSON")],
    ids=["deep", "cut off", "not UTF-8"],
)
def test_bad_json_is_refused_with_its_cause(document, cause):
    with pytest.raises(ThreadError, match=cause):
        load_json(document)


@pytest.mark.parametrize("field", ["id", "text", "html", "author", "created", "role", "parent_id"])
def test_half_an_emoji_is_accepted_in_any_field(analyzer, field):
    half = "Is this \ud83d broken?"
    given = thread({"text": ANSWER, field: half}, question=half, title=half, url=half, kind=half)
    analysis = analyzer.analyze(load_json(json.dumps(given)))
    assert_well_formed(analysis, given)
    assert analysis["posts"][0]["questions"][0]["text"] == "Is this \ufffd broken?"


def test_a_wrong_option_lists_the_right_ones(analyzer):
    with pytest.raises(ValueError, match="lenient, default, strict"):
        analyzer.analyze(thread(), strictness="harsh")
    with pytest.raises(ValueError, match="encoder, wordnet"):
        Analyzer(similarity="cosine")
