"""CSV, as spreadsheets save it."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from answersift.formats.errors import ThreadError
from answersift.formats.thread import MAX_POSTS
from answersift.importing.imported import Labels
from tests.importing.reading import SEEDED, faults, noted_lines, read, threads

HEADER = ["thread", "id", "title", "author", "text", "score", "accepted", "parent_id"]
ROWS = [
    ["1", "10", "Café", "mei", 'Why is it "flat"; again,\nand again?', "", "", ""],
    ["1", "11", "", "li", "Let it rise.", "1200", "true", "10"],
    ["2", "20", "Tea", "", "Is it a soup?", "0", "", ""],
]
EXPECTED = [
    {
        "title": "Café",
        "question": {"id": "10", "author": "mei", "text": 'Why is it "flat"; again,\nand again?'},
        "answers": [
            {
                "id": "11",
                "author": "li",
                "text": "Let it rise.",
                "score": 1200,
                "accepted": True,
                "parent_id": "10",
            }
        ],
    },
    {"title": "Tea", "question": {"id": "20", "text": "Is it a soup?", "score": 0}, "answers": []},
]


def sheet(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


def reply_with(column, cell, delimiter=","):
    rows = [["thread", "text", column], ["t", "Why?", ""], ["t", "Because.", cell]]
    (imported,) = read(sheet(rows, delimiter=delimiter))
    return imported


CLEAN = sheet()
SAVED = {
    "clean": CLEAN,
    "semicolons": sheet(delimiter=";"),
    "all quoted": sheet(quoting=csv.QUOTE_ALL),
    "Excel's UTF-8": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "Excel's Unicode text": sheet(delimiter="\t").encode("utf-16"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "separator hint": "sep=;\n" + sheet(delimiter=";"),
    "title, total and footnote": f"Forum export,,\n\n{CLEAN},,,\nTotal,,,,,1200\nExported in March\n",
    "typed header": sheet([[f" {name.replace('_', ' ').title()} " for name in HEADER], *ROWS]),
    "other columns": sheet([["", *row[::-1], "views", ""] for row in (HEADER, *ROWS)]),
    "scattered thread": sheet([HEADER, ROWS[0], ROWS[2], ROWS[1]]),
    "merged cells": CLEAN.replace("\n1,11", "\n,11"),
    "joined files": sheet([HEADER, *ROWS[:2]]) + "\ufeff" + sheet([HEADER, ROWS[2]]),
    "decimals": CLEAN.replace("1200,true,10", "1200.0,1.0,10.0").replace("\n1,11", "\n1.0,11.0"),
    "other digits": CLEAN.replace("\n1,11", "\n１,1.1E+01").replace("1200", "1.2E+03"),
    "short rows": CLEAN.replace(",,\n", "\n"),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("name", [None, "posts.CSV"])
def test_every_way_of_saving_gives_the_same_threads(way, name):
    items = read(SAVED[way], name)
    assert (threads(items), faults(items)) == (EXPECTED, {})


def test_rows_that_are_passed_over_are_named():
    assert noted_lines(read(SAVED["title, total and footnote"])) == [1, 9, 10]


@pytest.mark.parametrize(
    ("column", "cell", "value"),
    [
        *(("score", cell, 1234) for cell in ["1,234", "1.234", "1 234", "1\u202f234", "1'234", "1.234,00"]),
        *(("score", cell, -3) for cell in ["-3", "−3", "(3)", "3-", "-3,0"]),
        *(("score", cell, None) for cell in ["", "N/A", "NULL", "-"]),
        ("reputation", "1.2E+3", 1200),
        ("reputation", "1,000", 1000),
        *(("accepted", cell, True) for cell in ["TRUE", "Yes", "x", "WAHR"]),
        *(("accepted", cell, False) for cell in ["FALSE", "no", "0", "FAUX"]),
        ("created", "46023.5", "2026-01-01T12:00:00"),
        ("created", "1767268800", "1767268800"),
        ("author", "null", "null"),
    ],
)
def test_a_value_is_read_however_it_is_spelled(column, cell, value):
    imported = reply_with(column, cell)
    assert (getattr(imported.thread.replies[0], column), imported.warnings) == (value, ())


@pytest.mark.parametrize(("column", "cell"), [("score", "many"), ("score", "4.000"), ("accepted", "maybe")])
def test_a_doubtful_value_is_unknown_and_named(column, cell):
    imported = reply_with(column, cell)
    assert getattr(imported.thread.replies[0], column) is None
    assert imported.warnings[0].startswith(f"`{column}` on line 3, '{cell}'")


def test_posts_without_ids_are_numbered_and_labels_are_columns():
    assert reply_with("good", "yes").labels == {"t-2": Labels(good=True)}
    assert reply_with("labels.spam", "FALSE").labels == {"t-2": Labels(spam=False)}
    with pytest.raises(ThreadError, match="`labels` of post 't-2'"):
        _ = reply_with("good", "rather").labels


def test_a_reply_without_text_stays():
    assert threads(read(CLEAN.replace("Let it rise.", "")))[0]["answers"][0]["text"] == ""


def test_another_encoding_is_refused_by_line_unless_it_is_named():
    assert faults(read(CLEAN.encode("cp1252"))) == {2: "Not UTF-8 text. Save the file as UTF-8."}
    assert threads(read(CLEAN.encode("cp1252"), encoding="cp1252")) == EXPECTED


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,12,,li,Wait, then bake,3,false,10\n", "Line 6 has more cells"),
        ("1,11,,li,Again.\n", "Line 6 repeats the id"),
        ("1,1.23E+17,,li,Hm.\n", "rounded by the spreadsheet"),
        ("1,12,,li,Hm.\n" * MAX_POSTS, "limit of 5,000 posts"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_row_costs_only_its_thread(row, cause):
    items = read(CLEAN + row)
    assert threads(items) == EXPECTED[1:]
    assert cause in faults(items)[2]


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        ("id,author,text\n1,mei,Why is it flat?\n2,li,Let it rise.\n", None, "`thread` and `text`"),
        ("Question;Answer\nWhy is it flat?;Let it rise.\n", "faq.txt", "`thread` and `text`"),
        ("Why is it flat?\n", "faq.csv", "`thread` and `text`"),
        ("thread,text,Text\n1,a,b\n", None, "Two columns"),
        ('thread,text\n1,"Why?\n1,Because.\n2,"How?"\n', None, "starts on line 2"),
    ],
)
def test_a_table_that_would_be_misread_is_refused(text, name, cause):
    with pytest.raises(ThreadError, match=cause):
        read(text, name)


TEXTS = st.text('ab ,;\t"\n|=é{<', min_size=1).map(str.strip).filter(bool)


@SEEDED
@given(st.lists(st.tuples(st.sampled_from("xyz"), TEXTS), min_size=1, max_size=8), st.sampled_from(",;\t"))
def test_every_post_comes_back_in_its_thread_and_order(rows, delimiter):
    written = {}
    for name, text in rows:
        written.setdefault(name, []).append(text)
    found = read(sheet([("thread", "text"), *rows], delimiter=delimiter))
    assert [(item.name, [post.text for post in item.thread.posts]) for item in found] == list(written.items())
