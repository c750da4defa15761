"""One small thread, as each kind of site or editor gives it in plain text."""

import json
import random
import re
from datetime import UTC, datetime

import pytest

from answersift.formats.thread import read_thread
from answersift.text.dates import posting_times
from tests.paste.layouts import COPIES, one_thread, posts

TITLE = "Why does my sourdough come out flat?"
POSTS = [
    ("mei", "My loaves spread out instead of rising. What am I doing wrong?"),
    ("li", "The dough is overproofed. Shorten the bulk rise.\n\nShape it tightly, too."),
    ("omar", "Buy a bread machine."),
]
every_copy = pytest.mark.parametrize("site", sorted(COPIES))


def gist(thread):
    """The thread, apart from letter case and white space."""
    return re.sub(r"(?:\\n|\s)+", " ", json.dumps(thread).lower())


@every_copy
def test_posts_are_found_and_furniture_is_dropped(site):
    thread = one_thread(COPIES[site])
    assert thread["title"] == TITLE
    # A signature stays, for the analyzer to set aside.
    assert [(post.get("author"), post["text"].split("\n____")[0]) for post in posts(thread)] == POSTS
    assert "kind" not in thread


@pytest.mark.parametrize(
    ("site", "field", "expected"),
    [
        ("stackexchange", "score", [12, 31, -1]),
        ("stackexchange", "reputation", [113, 6796, 1]),
        ("stackexchange", "created", ["Mar 4, 2024 at 13:02", "Mar 4, 2024 at 15:27", "Mar 6, 2024 at 9:15"]),
        ("reddit", "score", [12, 31, -1]),
        ("reddit", "created", [None, None, None]),
        ("reddit-old", "score", [12, 31, -1]),
        ("hackernews", "score", [12, None, None]),
        ("github", "role", [None, "member", None]),
        ("github", "created", ["Mar 4, 2024", "Mar 4, 2024", "Mar 6, 2024"]),
        ("discourse", "score", [None, 31, None]),
        ("discourse", "accepted", [None, True, None]),
        ("phpbb", "author_posts", [2, 9179, 13]),
        ("phpbb", "role", [None, "moderator", None]),
        ("xenforo", "created", ["Mar 4, 2024", "Mar 4, 2024", "Mar 6, 2024"]),
        ("vbulletin", "created", ["03-04-2024, 01:02 PM", "03-04-2024, 03:27 PM", "03-16-2024, 09:15 AM"]),
        ("labelled", "score", [None, 31, None]),
    ],
)
def test_details_are_read(site, field, expected):
    assert [post.get(field) for post in posts(one_thread(COPIES[site]))] == expected


@every_copy
def test_line_ends_and_a_byte_order_mark_make_no_difference(site):
    text = COPIES[site]
    for saved in (text.replace("\n", "\r\n"), text.replace("\n", "\r"), f"\ufeff\n\n{text}\n \n"):
        assert one_thread(saved) == one_thread(text)


@every_copy
def test_blank_lines_spacing_and_letter_case_make_no_difference(site):
    chance = random.Random(site)
    rows = [row for row in COPIES[site].splitlines() if row.strip()]
    for _ in range(12):
        case = chance.choice([str.lower, str.upper, str])
        text = "".join(case(row) + chance.choice(["\n", "\n\n", " \t\n\xa0\n\n"]) for row in rows)
        assert gist(one_thread(text)) == gist(one_thread(COPIES[site]))


@pytest.mark.parametrize(
    "date",
    [
        "Mar 4, 2024 at 15:27",
        "4 March 2024 15:27",
        "2024-03-04 15:27",
        "March 4th, 2024, 3:27pm",
        "Mar 4 '24 at 15:27",
        "Mon 4 Mar 2024 | 03:27 PM",
    ],
)
def test_date_spellings_agree(date):
    thread = one_thread(COPIES["stackexchange"].replace("Mar 4, 2024 at 15:27", date))
    times, warnings = posting_times(read_thread(thread).posts)
    assert (times[1], warnings) == (datetime(2024, 3, 4, 15, 27, tzinfo=UTC).timestamp(), [])


@every_copy
def test_every_date_found_can_be_resolved(site):
    assert posting_times(read_thread(one_thread(COPIES[site])).posts)[1] == []


@pytest.mark.parametrize(
    "comment",
    [
        "2\nWhich flour is it? –\nli\n Commented Mar 4, 2024 at 14:10",
        "Which flour is it? – li Mar 4, 2024 at 14:10",
        "Which flour is it?\nli\n–  li\n2024-03-04 14:10:00 +00:00\nCommented Mar 4, 2024 at 14:10",
        "1 Comment\nAdd a comment\nli\nli Mar 4, 2024 at 14:10\nWhich flour is it?\n 2\n Reply\nCopy link",
    ],
)
def test_stack_exchange_comments_belong_to_their_post(comment):
    text = COPIES["stackexchange"].replace("3434 silver badges\n", f"3434 silver badges\n{comment}\n")
    thread = one_thread(text)
    expected = {"text": "Which flour is it?", "author": "li", "created": "Mar 4, 2024 at 14:10"}
    assert [post.get("comments") for post in posts(thread)] == [
        [{"id": "qc1", **expected}],
        [{"id": "a1c1", **expected}],
        None,
    ]
    assert [(post["author"], post["text"]) for post in posts(thread)] == POSTS


def test_reddit_buttons_on_one_row_are_left_out():
    text = COPIES["reddit"].replace("Upvote\n-1\n\nDownvote\n\nReply", " Reply  Share\n2 more replies")
    assert one_thread(text)["answers"][1]["text"] == "Buy a bread machine."


def test_a_quotation_is_marked_as_one():
    quoting = "li said:\nShorten the bulk rise.\nClick to expand...\nBuy a bread machine."
    thread = one_thread(COPIES["xenforo"].replace("Buy a bread machine.", quoting))
    assert thread["answers"][1]["text"] == "> li said:\n> Shorten the bulk rise.\n\nBuy a bread machine."


def test_a_later_page_has_no_question():
    thread = one_thread(COPIES["xenforo"].replace("#", "#2"))
    assert thread["partial"]
    assert (thread["title"], thread["question"]["text"], len(thread["answers"])) == (TITLE, "", 3)


@pytest.mark.parametrize(
    ("site", "heading"), [("hackernews", TITLE), ("reddit-old", f"{TITLE} (self.Sourdough)")]
)
def test_a_link_thread_is_marked(site, heading):
    thread = one_thread(COPIES[site].replace(heading, f"{TITLE} (example.org)"))
    assert (thread["title"], thread["kind"]) == (TITLE, "link")


@pytest.mark.parametrize("site", ["stackexchange", "reddit", "hackernews", "github", "phpbb", "xenforo"])
def test_labels_and_button_words_inside_a_post_stay_in_it(site):
    text = "Q: Why?\nA: Because.\nRun\ntop\nand watch the load."
    thread = one_thread(COPIES[site].replace("Buy a bread machine.", text))
    assert [answer["text"] for answer in thread["answers"]] == [POSTS[1][1], text]
