"""The readable report and the spreadsheet, from a fixed analysis."""

import csv
import io
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from answersift.cli.report import print_report
from answersift.cli.spreadsheet import Spreadsheet, as_text, row_of
from answersift.formats.thread import read_thread
from answersift.importing.imported import Imported
from tests.importing.reading import SEEDED

CODE = "nvm install 18\nif true; then\n    nvm use 18\nfi"


def verdict(post_id, kind="answer", rank=None, score=0.5, hidden=False, caution=None, **fields):
    quality = {"score": score, "label": "fair" if rank else "aside", "rank": rank, "reasons": []}
    return {
        "id": post_id,
        "type": kind,
        "evidence": [],
        "gist": None,
        "repeats": None,
        "quality": quality if kind else None,
        "spam": {"score": 0.5, "hidden": hidden, "caution": caution, "reasons": []},
        "questions": [],
        **fields,
    }


def said(kind, post, text):
    return {"kind": kind, "post": post, "text": text}


def asked(text, answered_by=None):
    return {"text": text, "kind": "direct", "category": None, "wants": "reason", "answered_by": answered_by}


WORKED = [said("worked", "c1", "Same fix here."), said("worked", "thanks", "Pinning fixed it!")]
POSTS = [
    verdict("q", None, questions=[asked("Why does it fail?", "pin"), asked("Is 20 safe?")]),
    verdict(
        "old",
        rank=3,
        score=0.99,
        gist="Use the flag.",
        evidence=[said("outdated", "c2", "The flag is gone.")],
    ),
    verdict("pin", rank=1, score=0.1, gist=CODE, gist_is_code=True, evidence=WORKED),
    verdict(
        "again", rank=2, gist="Go back to 18.", repeats="pin", evidence=[said("failed", "too", "No luck.")]
    ),
    verdict("thanks", "feedback"),
    verdict("too", "same-problem"),
    verdict("too-again", "same-problem"),
    verdict("scam", caution="Asks you to call a number"),
    verdict("casino", "same-problem", hidden=True, questions=[asked("Feeling lucky?")]),
]
ANALYSIS = {"models": "1", "language": "en", "status": "solved", "best": "pin", "posts": POSTS, "related": []}
AUTHORS = {"q": "mei", "thanks": "mei", "pin": "li", "too": "sam", "too-again": "sam"}
COMMENTS = {"pin": [{"id": "c1", "text": "x", "author": "ana"}], "old": [{"id": "c2", "text": "x"}]}


def imported(title="Build fails", **fields):
    question, *answers = (
        {"id": name, "text": "Words.", "author": AUTHORS.get(name), "comments": COMMENTS.get(name)}
        for name in (post["id"] for post in POSTS)
    )
    return Imported(
        read_thread({"title": title, "question": question, "answers": answers}), "csv", "f", **fields
    )


@pytest.fixture
def report(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def printed(thread, **changes):
        print_report(thread, {**ANALYSIS, **changes})
        return capsys.readouterr().out

    return printed


def test_the_summary_follows_best_and_rank_whatever_the_scores(report):
    assert report(imported()).split("\n\n")[1].splitlines() == [
        "Summary      Solved. 8 replies read; 1 hidden as spam. 1 other has this problem.",
        "Best answer  li (pin)",
        *(" " * 13 + line for line in CODE.splitlines()),
        'Worked       for the asker and ana: "Pinning fixed it!"',
        "Caution      scam: Asks you to call a number",
        'Outdated     old: "The flag is gone." says c2',
        "Approaches   li (pin), 2 answers, best answer: nvm install 18 if true; then nvm use 18 fi",
        "             old, 1 answer, outdated: Use the flag.",
        "Still open   Is 20 safe? (q)",
    ]


def test_posts_have_badges_in_words_and_no_percentages(report):
    text = report(imported())
    margins = [block[:13].strip() for block in text.strip().split("\n\n")[2:]]
    assert margins == ["Question", "Outdated", "Best answer", "Failed", *["Aside"] * 3, "Caution", "Spam"]
    assert "Why does it fail? (asks why; answered by pin)" in text
    assert "%" not in text and "Feeling lucky" not in text


def test_a_failure_is_a_warning_where_it_leaves_the_thread_open(report):
    summary = report(imported(), status="open", best=None).split("\n\n")[1]
    assert 'Failed       again: "No luck." says sam (too)' in summary
    assert "Best answer" not in summary


def test_part_of_a_thread_claims_no_more_than_it_knows(report):
    part = imported(missing_posts=30)
    assert "Reported solved. 8 replies read, 30 more not" in report(part, best="again")
    assert "Best here    again" in report(part, best="again")
    assert "No answer in this part." in report(part, status="open", best=None)
    assert [row_of(part, ANALYSIS)[column] for column in ("solution_marked", "complete")] == [None, "no"]


def test_a_thread_that_asks_nothing_has_no_status(report):
    assert "Summary      8 replies read" in report(imported(), status=None, best=None)


def test_the_spreadsheet_has_one_header_and_a_row_a_thread(capsysbinary):
    marked = imported("=1+1", name="second")
    marked.thread.replies[1].accepted = True
    sheet = Spreadsheet()
    for thread in (imported('Café, "fails"'), replace(marked, place="g")):
        sheet.print_row(thread, ANALYSIS)
    written = capsysbinary.readouterr().out
    first, second = csv.DictReader(io.StringIO(written.decode("utf-8-sig")))
    assert written.startswith(b"\xef\xbb\xbf")
    assert first == {
        "thread": "q",
        "title": 'Café, "fails"',
        "url": "",
        "status": "solved",
        "best": "pin",
        "best_author": "li",
        "best_gist": CODE.replace("\n", " "),
        "solution_marked": "no",
        "replies": "8",
        "answers": "3",
        "open_questions": "1",
        "outdated_answers": "1",
        "spam": "1",
        "cautions": "1",
        "same_problem": "1",
        "complete": "yes",
        "source": "f",
    }
    assert second == first | {"thread": "second", "title": "'=1+1", "solution_marked": "yes", "source": "g"}


@SEEDED
@given(st.text('=+-@＝ \t\r\n;,"a\x1b\xa0', max_size=8))
def test_no_cell_starts_a_formula_with_either_separator(text):
    cell = as_text(text)
    assert cell.isprintable()
    assert not any(re.match('[ "]*[-=+@＝]', part) for part in cell.split(";"))
    assert len(cell.replace("'", "")) == len(text)
