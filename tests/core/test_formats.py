import copy
import json
import re

import pytest

from answersift import Analyzer, ThreadError
from answersift.formats.thread import MAX_COMMENTS, MAX_POSTS, MAX_REQUEST_BYTES, load_json, read_thread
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
    "comments": [
        {"id": "c1", "html": "<p>Thanks!</p>", "author": "mei", "created": "2026-07-02", "score": 1}
    ],
}


def commented(*comments):
    return thread({"text": ANSWER, "comments": list(comments)})


def test_an_analysis_has_the_documented_shape(analyzer):
    full = thread(EVERY_FIELD, SPAM, TITLE, "", url="https://example.org/t/12")
    analysis = analyzer.analyze(full)
    assert_well_formed(analysis, full)
    assert set(analysis) == {"models", "language", "status", "best", "posts", "related"}
    assert (analysis["models"], analysis["language"]) == (analyzer.about["version"], "en")


@pytest.mark.parametrize("answers", [{}, {"answers": None}, {"answers": []}])
def test_a_question_alone_is_a_thread(analyzer, answers):
    analysis = analyzer.analyze({"question": {"id": "q", "text": ""}, **answers})
    assert [post["id"] for post in analysis["posts"]] == ["q"]
    assert (analysis["language"], analysis["best"]) == (None, None)


def test_unknown_keys_are_ignored_and_the_input_is_left_alone(analyzer):
    given = thread({"text": ANSWER, "avatar": {"size": [1, 2]}}, tags=["git"])
    before = copy.deepcopy(given)
    assert analyzer.analyze(given) == analyzer.analyze(thread(ANSWER))
    assert given == before


def test_numbers_may_be_written_as_strings(analyzer):
    as_string, as_number = (analyzer.analyze(thread({"text": ANSWER, "score": votes})) for votes in ("4", 4))
    assert as_string == as_number


@pytest.mark.parametrize(
    ("loose", "clean"),
    [
        ({"id": 7, "parent_id": 3, "author": 42}, {"id": "7", "parent_id": "3", "author": "42"}),
        ({"score": "", "accepted": "", "reputation": " ", "author_posts": ""}, {}),
        ({"accepted": "true"}, {"accepted": True}),
        ({"accepted": 0}, {"accepted": False}),
        ({"text": None}, {"text": ""}),
        ({"comments": 3}, {}),
        ({"comments": [{"id": 8, "text": None, "score": ""}]}, {"comments": [{"id": "8", "text": ""}]}),
    ],
)
def test_json_as_exports_write_it_reads_like_clean_json(loose, clean):
    given = thread({"text": ANSWER, **loose})
    before = copy.deepcopy(given)
    assert read_thread(given) == read_thread(thread({"text": ANSWER, **clean}))
    assert given == before


def test_comments_get_no_entry_and_do_not_count_as_posts(analyzer):
    given = commented(*({"id": f"c{number}", "text": "Is it so?"} for number in range(3)))
    assert [(post["id"], post["questions"]) for post in analyzer.analyze(given)["posts"][1:]] == [("a1", [])]
    many = commented(*({"id": f"c{number}", "text": ""} for number in range(MAX_POSTS)))
    assert len(read_thread(many).replies[0].comments) == MAX_POSTS


def test_html_is_read_in_preference_to_text(analyzer):
    assert asked_in(analyzer, {"html": "<p>Is it red?</p>", "text": "Is it blue?"}) == ["Is it red?"]
    assert asked_in(analyzer, {"html": "", "text": "Is it blue?"}) == ["Is it blue?"]


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ([], "object"),
        ({"answers": []}, "question"),
        ({"question": {"text": "Why?"}}, "`id`"),
        (thread({"id": [7], "text": "Yes"}), "answers[0].id"),
        (thread("Yes", {"id": "a1", "text": "No"}), "answers[1].id"),
        (thread({"author": "li"}), "`answers[0]` needs `html` or `text`"),
        (thread({"text": "Yes", "score": "many"}), "answers[0].score"),
        (thread({"text": "Yes", "score": float("nan")}), "answers[0].score"),
        (thread({"text": "Yes", "reputation": float("inf")}), "answers[0].reputation"),
        ({"question": {"id": "q", "text": ""}, "replies": [{}]}, "belong under `answers`, not `replies`"),
        (commented({"id": "c1"}), "`answers[0].comments[0]` needs `html` or `text`"),
        (commented({"id": "c1", "text": "No", "score": "many"}), "answers[0].comments[0].score"),
        (commented(*({"id": f"c{n}", "text": ""} for n in range(MAX_COMMENTS + 1))), "limit of 20,000"),
        (commented({"id": "c1", "text": "a" * MAX_REQUEST_BYTES}), "limit of 16 MiB"),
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
