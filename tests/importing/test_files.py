"""Paths: dumps, folders and compressed files."""

import json
import lzma
import tracemalloc
import zipfile

import pytest

from answersift.formats.errors import ThreadError
from answersift.formats.thread import Comment
from answersift.importing.contents import Options
from answersift.importing.files import read_path, read_threads
from answersift.importing.imported import Imported, Note, Unreadable
from tests.importing.exports import DISCOURSE, DUMP, GITHUB, SEMEVAL, table


def save(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return folder


@pytest.mark.parametrize("suffix", ["", ".xz"])
@pytest.mark.parametrize("gives_folder", [True, False])
def test_a_dump_joins_its_tables_and_skips_the_made_up_posts(tmp_path, suffix, gives_folder):
    save(tmp_path, {name + suffix: lzma.compress(data) if suffix else data for name, data in DUMP.items()})
    path = tmp_path if gives_folder else tmp_path / f"Posts.xml{suffix}"
    solved, unanswered = (item.thread for item in read_path(path, Options()))
    assert [[post.id for post in thread.posts] for thread in (solved, unanswered)] == [
        ["1", "9", "10"],
        ["2"],
    ]
    answer = solved.replies[1]
    assert (answer.html, answer.author, answer.reputation, answer.accepted) == (
        "<p>Descale it.</p>",
        "7",
        310,
        True,
    )
    assert answer.comments == [Comment("c1", text="Works <3", author="5", score=2)]
    assert (solved.title, solved.replies[0].accepted, unanswered.question.author) == ("Kettle", False, "gone")


def test_a_folder_is_read_in_order_and_strangers_are_passed_over_by_name(tmp_path):
    files = {
        "b/topic": DISCOURSE,
        "a.json": GITHUB,
        "c/dump/Posts.xml": DUMP["Posts.xml"],
        "d.xml.xz": lzma.compress(SEMEVAL),
        "e.txt": b"Q: Why?\nA: Because.",
        "f.json": b'{"question":',
        "README.md": b"What is in here?",
        "logo.png": b"\x89PNG\0\0",
        ".git/config": b"[core]",
    }
    items = list(read_path(save(tmp_path, files), Options()))
    found = [item for item in items if isinstance(item, Imported)]
    assert [item.format for item in found] == [
        "github",
        "discourse",
        *["stackexchange"] * 2,
        "semeval",
        "text",
    ]
    assert sorted(item.progress for item in found) == [item.progress for item in found]
    passed_over = {item.place for item in items if isinstance(item, Note)}
    assert passed_over == {str(tmp_path / "README.md"), str(tmp_path / "logo.png")}
    assert [item.place for item in items if isinstance(item, Unreadable)] == [
        f"{tmp_path / 'f.json'}, line 1"
    ]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"x": b"Why is my loaf flat?"}, "x: This is plain text. Expected"),
        ({"x": json.dumps(GITHUB).encode() + b"\n{"}, "x, line 2: Not valid JSON"),
        ({"x": lzma.compress(SEMEVAL)[:-30]}, "x: The compressed data is damaged"),
        ({"x": SEMEVAL[:-30]}, "x: Not valid XML: .* line 9"),
        ({"x": SEMEVAL.replace(b"iso-8859-1", b"klingon")}, "x: Not valid XML"),
        ({"x": b'<?xml version="1.0"?><rss/>'}, "holds no thread. Expected"),
        ({"x": DUMP["Comments.xml"]}, "the dump's folder"),
        (
            {"x/Posts.xml": DUMP["Posts.xml"], "x/Comments.xml": b"<comments><row"},
            "Comments.xml: Not valid XML",
        ),
        ({"x/notes.txt": b"Why?"}, "x: Nothing to analyse"),
        ({}, "x: No such file"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_reading_strictly_stops_at_a_fault_and_names_its_place(tmp_path, files, cause):
    with pytest.raises(ThreadError, match=cause):
        list(read_threads(save(tmp_path, files) / "x"))


def test_a_workbook_is_refused_with_the_way_out(tmp_path):
    with zipfile.ZipFile(tmp_path / "posts.xlsx", "w") as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>")
    with pytest.raises(ThreadError, match="save the sheet as CSV"):
        list(read_threads(tmp_path / "posts.xlsx"))


def test_a_dump_is_read_in_level_memory(tmp_path):
    rows = ({"Id": number, "PostTypeId": 1, "Body": "x" * 10_000} for number in range(1000))
    save(tmp_path, {"Posts.xml": table("posts", *rows)})
    tracemalloc.start()
    count = sum(1 for _ in read_threads(tmp_path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1000
    assert peak < 1_000_000
