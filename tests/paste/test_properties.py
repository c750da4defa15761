"""Seeded properties of the splitter, and its limits."""

import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from answersift.formats.errors import ThreadError
from answersift.formats.thread import MAX_POSTS, MAX_REQUEST_BYTES, read_thread
from answersift.importing.paste import split_paste
from answersift.importing.paste.lines import MAX_LINES
from tests.paste import layouts
from tests.paste.layouts import one_thread

COPIES = [copy for _, copy in sorted(layouts.COPIES.items())]
ROWS = sorted(
    {row for copy in COPIES for row in copy.splitlines()} | {"```", "Q:", "A:", "\ud83d", "Feb 30, 2024"}
)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
sentences = st.lists(st.sampled_from(["oven", "rye", "été", "麵包", "<b>", "50%"]), min_size=1).map(" ".join)


@seeded
@given(st.lists(st.sampled_from(ROWS) | st.text(max_size=30), max_size=60))
def test_any_jumble_of_pages_gives_valid_threads_and_invents_no_word(rows):
    text = "\n".join(["x", *rows])
    for thread in split_paste(text).threads:
        for post in read_thread(thread).posts:
            assert all(word in text for word in post.text.replace("*", " ").split() if word.isalpha())


@seeded
@given(st.sampled_from(COPIES), st.data())
def test_any_selection_from_a_page_gives_a_valid_thread(copy, data):
    start = data.draw(st.integers(0, len(copy) - 20))
    end = data.draw(st.integers(start + 19, len(copy)))
    assert read_thread(one_thread(copy[start:end])).question.id == "q"


@seeded
@given(sentences, st.lists(sentences, min_size=1, max_size=8), st.sampled_from(["\n", "\r\n\r\n"]))
def test_a_labelled_list_comes_back_whole(question, answers, gap):
    thread = one_thread(gap.join([f"Q: {question}", *(f"A: {answer}" for answer in answers)]))
    assert (thread["question"]["text"], [answer["text"] for answer in thread["answers"]]) == (
        question,
        answers,
    )


def calls_to_split(text):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        split_paste(text)
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    "piece",
    [
        *COPIES,
        "Share\n",
        "Mar 4, 2024\n",
        "#1\n",
        "li\n",
        "edited Mar 4, 2024\n",
        "A: x\n",
        "```\n",
        "Why?\n\n",
        "Share\nanswered Mar 4, 2024\n",
        "li\n•\n4h ago\nUpvote\n",
    ],
    ids=range(len(COPIES) + 10),
)
def test_work_grows_no_faster_than_the_text(piece):
    piece *= 1 + 200 // len(piece)
    assert calls_to_split(piece * 30) < 13 * calls_to_split(piece * 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n\u200b\n", "no text"),
        ("x" * (MAX_REQUEST_BYTES + 1), "16 MiB"),
        ("x\n" * (MAX_LINES + 1), "200,000"),
        ("Q: Why?\n" + "A: Yes.\n" * MAX_POSTS, "5,000"),
        ("https://example.org/t/12?page=2\n", "copy and paste"),
        (" <www.example.org>\nexample.org/questions/12", "web address"),
    ],
    ids=["blank", "size", "lines", "posts", "address", "addresses"],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(ThreadError, match=cause):
        split_paste(text)


@pytest.mark.parametrize("word", ["asked", "share", "reply", "|", "1", "top 1% poster", "–"])
def test_a_line_of_repeated_furniture_words_is_kept(word):
    line = f"{word} " * (200 // (len(word) + 1)) + "x"
    assert one_thread(f"Q: Why?\nA:\n{line}")["answers"][0]["text"] == line


def test_a_million_character_word_is_one_post():
    assert [len(answer["text"]) for answer in one_thread("x" * 10**6)["answers"]] == [10**6]
