"""Streams of JSON, and how they are told from pasted text."""

import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from answersift.formats.errors import ThreadError
from answersift.formats.thread import MAX_REQUEST_BYTES
from answersift.importing.files import read_threads
from answersift.importing.json_stream import JsonStream
from tests.cli.samples import json_lines, small_thread
from tests.importing.reading import SEEDED, faults, line_of, noted_lines, read, threads

A, B, C = map(small_thread, "abc")
LINES = json_lines(A, B, C)


@pytest.mark.parametrize(
    "content",
    [
        LINES,
        LINES.rstrip(),
        LINES.replace("\n", "\r\n"),
        LINES.replace("\n", "\r"),
        "\n \n" + LINES.replace("\n", "\n\t\n\n"),
        LINES.replace("\n", ",\n"),
        LINES.encode("utf-8-sig"),
        LINES.encode("utf-16"),
        b"".join(json_lines(thread).encode("utf-8-sig") for thread in (A, B, C)),
        json.dumps([A, B, C]),
        json.dumps([A, B, C], indent=2),
        json.dumps([A, B, C], indent=0),
        json.dumps([A, B]) + "\n" + json.dumps([C]),
        "".join(json.dumps(thread, indent="\t") for thread in (A, B, C)),
        "Threads, March\n\n" + LINES,
        "[Export] threads\n=======\n" + json.dumps([A, B, C], indent=2),
    ],
    ids=lambda content: ascii(content[:16]),
)
@pytest.mark.parametrize("name", ["-", "threads.JSON", "threads.txt"])
def test_every_way_of_saving_json_gives_the_same_threads(content, name):
    items = read(content, name)
    assert (threads(items), faults(items)) == ([A, B, C], {})


def test_a_title_is_named_and_lines_keep_their_numbers():
    entries = read("\nThreads\n\nMarch\n" + LINES)
    assert noted_lines(entries) == [2, 4]
    assert list(map(line_of, entries[2:])) == [5, 6, 7]


def test_the_stump_of_a_thread_is_no_title():
    entries = read(LINES[30:])
    assert threads(entries) == [B, C]
    assert list(faults(entries)) == [1]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b"not json", "expected a JSON object"),
        (b"[1, 2, 3]", "expected a JSON object"),
        (b"null", "expected a JSON object"),
        (b'{"question": oops}', "Expecting value at column 14"),
        (b"{'question': 1}", "double quotes at column 2"),
        (b'{"question":', "cut short"),
        (b'{"answers": [', "cut short"),
        (b'{"question": {"text": "half', "ends inside a string"),
        (b'{"text": "caf\xe9"}', "Save the file as UTF-8"),
        (b'{"a":' * 100_000, "nested too deeply"),
        (b'{"score": ' + b"9" * 5000 + b"}", "4300 digits"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_line_costs_only_itself(bad, cause):
    entries = read(b"\n".join([json_lines(A).encode(), bad, bad, json_lines(B, C).encode() + bad]))
    assert threads(entries) == [A, B, C]
    assert list(faults(entries)) == [3, 4, 7]
    assert all(cause in message for message in faults(entries).values())


def test_a_fault_in_a_pretty_printed_array_is_located_and_costs_one_thread():
    entries = read(json.dumps([A, B, C], indent=2).replace('"b",', '"b"'))
    assert threads(entries) == [A, C]
    assert faults(entries) == {14: "Not valid JSON: Expecting ',' delimiter at line 17, column 7."}


def test_an_array_that_ends_early_is_reported():
    entries = read(json.dumps([A, B], indent=2).removesuffix("]"))
    assert threads(entries) == [A, B]
    assert "never closed" in faults(entries)[1]


@pytest.mark.parametrize("excess", [1, 2 * MAX_REQUEST_BYTES])
def test_a_thread_over_the_limit_is_refused_and_the_next_is_read(excess):
    entries = read(json_lines(A, {"text": "x" * (MAX_REQUEST_BYTES + excess)}, B))
    assert threads(entries) == [A, B]
    assert faults(entries) == {2: "Over the limit of 16 MiB a thread."}


def test_an_array_on_one_line_is_streamed_however_long(tmp_path):
    count = 2 * MAX_REQUEST_BYTES // 100_000
    (tmp_path / "array").write_text(json.dumps([{"question": {"id": "q", "text": "x" * 100_000}}] * count))
    tracemalloc.start()
    lengths = [len(item.thread.question.text) for item in read_threads(tmp_path / "array")]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert lengths == [100_000] * count
    assert peak < MAX_REQUEST_BYTES / 2


@pytest.mark.parametrize(
    "opening",
    [
        "Why is my loaf flat?",
        "[Solved] Why is my loaf flat?",
        "{{ loaf }} shows nothing. Why is my loaf flat?",
        'Why is my loaf flat?\n{"flour": {"grams": 500}}',
        "Hello, all\nSorry, again. Why is my loaf flat?",
        "<b>Help</b> Why is my loaf flat?",
    ],
)
def test_text_is_not_taken_for_an_export(opening):
    (thread,) = threads(read(f"{opening}\n\nA: Let it rise for longer.\n"))
    assert "Why is my loaf flat?" in json.dumps(thread)
    assert thread["answers"][-1]["text"] == "Let it rise for longer."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_text_as_windows_saves_it_gives_the_same_threads(encoding):
    text = "Q: Où est le café?\nA: Là-bas.\n\nQ: When does it open?\nA: At nine.\n"
    clean = threads(read(text))
    assert len(clean) == 2
    assert threads(read(("\n" + text).replace("\n", "\r\n").encode(encoding))) == clean


def test_the_format_can_be_forced():
    assert threads(read('{"a": 1} fails. Why?', form="text"))[0]["question"]["id"] == "q"
    assert list(faults(read("Why?", form="json"))) == list(faults(read("Why?", "why.json"))) == [1]


def test_text_in_another_encoding_is_refused_by_line():
    assert faults(read("\nQ: Where?\nA: In the café.".encode("cp1252"))) == {
        3: "Not UTF-8 text. Save the file as UTF-8."
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"<!DOCTYPE html><title>Why?</title>", "saved web page"),
        (b"<!-- saved from url=(0010)x -->\n<html><meta charset=windows-1252>Caf\xe9", "saved web page"),
        (b'<?xml version="1.0"?><!DOCTYPE html><html>', "saved web page"),
        (b"title:\tKettle\nstate:\tOPEN\n--\nWhy?", "--json"),
        (b"GIF89a\x01\x00\x01\x00", "Not UTF-8"),
        ("Why?".encode("utf-16")[:-1], "Not UTF-8"),
        (b"word " * (MAX_REQUEST_BYTES // 4), "16 MiB"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_an_unusable_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(ThreadError, match=cause):
        read(content)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)
OBJECTS = st.lists(st.dictionaries(st.text(), VALUES, max_size=3), min_size=1, max_size=3)


@SEEDED
@given(OBJECTS, st.sampled_from([None, 0, 2]), st.integers(1, 40))
def test_the_result_does_not_depend_on_where_the_input_is_cut(objects, indent, length):
    text = json.dumps(objects, indent=indent, ensure_ascii=False)
    pieces = (text[start : start + length] for start in range(0, len(text), length))
    assert [entry.content for entry in JsonStream(pieces)] == objects


@SEEDED
@given(st.text('{}[]":, \\ax1', max_size=30))
def test_no_line_can_harm_its_neighbours(line):
    entries = read(json_lines(A) + line + "\n" + json_lines(B, C))
    others = [entry for entry in entries if line_of(entry) != 2]
    assert (list(map(line_of, others)), threads(others)) == ([1, 3, 4], [A, B, C])
