"""One small thread, as each kind of site or editor gives it in plain text."""

import random
from pathlib import Path

import pytest

from answersift.importing.paste import split_text

COPIES = {
    path.stem: path.read_text(encoding="utf-8") for path in (Path(__file__).parent / "copies").iterdir()
}
TITLE = "Why does my sourdough come out flat?"
POSTS = [
    ("mei", "My loaves spread out instead of rising. What am I doing wrong?"),
    ("li", "The dough is overproofed. Shorten the bulk rise.\n\nShape it tightly, too."),
    ("omar", "Buy a bread machine."),
]
every_copy = pytest.mark.parametrize("site", sorted(COPIES))


def posts(thread):
    return [thread["question"], *thread["answers"]]


def gist(thread):
    """The thread, apart from letter case and white space."""
    return [
        {name: value.lower().split() if isinstance(value, str) else value for name, value in part.items()}
        for part in [{"title": thread.get("title")}, *posts(thread)]
    ]


@every_copy
def test_posts_are_found_and_furniture_is_dropped(site):
    thread = split_text(COPIES[site])
    assert thread["title"] == TITLE
    assert [(post.get("author"), post["text"]) for post in posts(thread)] == POSTS
    assert "kind" not in thread


@pytest.mark.parametrize(
    ("site", "field", "expected"),
    [
        ("stackexchange", "score", [12, 31, -1]),
        ("stackexchange", "reputation", [113, 6796, 1]),
        ("stackexchange", "created", ["2024-03-04T13:02:00", "2024-03-04T15:27:00", "2024-03-06T09:15:00"]),
        ("reddit", "score", [12, 31, -1]),
        ("reddit", "created", [None, None, None]),
        ("reddit-old", "score", [12, 31, -1]),
        ("hackernews", "score", [12, None, None]),
        ("github", "role", [None, "member", None]),
        ("github", "created", ["2024-03-04T00:00:00", "2024-03-04T00:00:00", "2024-03-06T00:00:00"]),
        ("discourse", "score", [None, 31, None]),
        ("discourse", "accepted", [None, True, None]),
        ("phpbb", "author_posts", [2, 9179, 13]),
        ("phpbb", "role", [None, "moderator", None]),
        ("xenforo", "created", ["2024-03-04T00:00:00", "2024-03-04T00:00:00", "2024-03-06T00:00:00"]),
        ("vbulletin", "created", ["03-04-2024, 01:02 PM", "03-04-2024, 03:27 PM", "03-16-2024, 09:15 AM"]),
        ("labelled", "score", [None, 31, None]),
    ],
)
def test_details_are_read(site, field, expected):
    assert [post.get(field) for post in posts(split_text(COPIES[site]))] == expected


@every_copy
def test_line_ends_and_a_byte_order_mark_make_no_difference(site):
    text = COPIES[site]
    for saved in (text.replace("\n", "\r\n"), text.replace("\n", "\r"), f"\ufeff\n\n{text}\n \n"):
        assert split_text(saved) == split_text(text)


@every_copy
def test_blank_lines_spacing_and_letter_case_make_no_difference(site):
    chance = random.Random(site)
    rows = [row for row in COPIES[site].splitlines() if row.strip()]
    for _ in range(12):
        case = chance.choice([str.lower, str.upper, str])
        text = "".join(case(row) + chance.choice(["\n", "\n\n", " \t\n\xa0\n\n"]) for row in rows)
        assert gist(split_text(text)) == gist(split_text(COPIES[site]))


@pytest.mark.parametrize(
    "date", ["Mar 4, 2024 at 15:27", "4 March 2024 15:27", "2024-03-04 15:27", "March 4th, 2024, 3:27pm"]
)
def test_date_spellings_agree(date):
    thread = split_text(COPIES["stackexchange"].replace("Mar 4, 2024 at 15:27", date))
    assert thread["answers"][0]["created"] == "2024-03-04T15:27:00"


def test_a_quotation_is_marked_as_one():
    quoting = "li said:\nShorten the bulk rise.\nClick to expand...\nBuy a bread machine."
    thread = split_text(COPIES["xenforo"].replace("Buy a bread machine.", quoting))
    assert thread["answers"][1]["text"] == "> li said:\n> Shorten the bulk rise.\n\nBuy a bread machine."


def test_a_later_page_has_no_question():
    thread = split_text(COPIES["xenforo"].replace("#", "#2"))
    assert thread["partial"]
    assert (thread["title"], thread["question"]["text"], len(thread["answers"])) == (TITLE, "", 3)


@pytest.mark.parametrize(
    ("site", "heading"), [("hackernews", TITLE), ("reddit-old", f"{TITLE} (self.Sourdough)")]
)
def test_a_link_thread_is_marked(site, heading):
    thread = split_text(COPIES[site].replace(heading, f"{TITLE} (example.org)"))
    assert (thread["title"], thread["kind"]) == (TITLE, "link")


@pytest.mark.parametrize("site", ["stackexchange", "reddit", "hackernews", "github", "phpbb", "xenforo"])
def test_labels_and_button_words_inside_a_post_stay_in_it(site):
    text = "Q: Why?\nA: Because.\nRun\ntop\nand watch the load."
    thread = split_text(COPIES[site].replace("Buy a bread machine.", text))
    assert [answer["text"] for answer in thread["answers"]] == [POSTS[1][1], text]
