"""Files as people really have them, through the command."""

import json
from pathlib import Path

import pytest

from answersift.importing.paste import split_paste
from answersift.user.installation import command
from tests.cli.samples import GOOD, QUESTION, invoke
from tests.importing.exports import DISCOURSE, GITHUB


@pytest.fixture
def analyze(tmp_path):
    def save_and_analyze(content, *options, name="input"):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return invoke("analyze", *options, tmp_path / name)

    return save_and_analyze


def post_ids(result):
    assert result.exit_code == 0, result.stderr
    return [[post["id"] for post in json.loads(line)["posts"]] for line in result.stdout.splitlines()]


def refusal(result):
    assert (result.exit_code, result.stdout) == (1, "")
    (message,) = result.stderr.splitlines()
    return message


def test_replies_in_place_of_answers_are_refused(analyze):
    thread = {"question": {"id": "q", "text": QUESTION}, "replies": [{"id": "a", "text": GOOD}]}
    assert "`answers`" in refusal(analyze(thread))


@pytest.mark.parametrize(
    "reply",
    [{"id": 2, "text": GOOD}, {"id": "2", "text": GOOD, "score": ""}, {"id": "2", "text": None}],
    ids=["integer id", "empty score", "null text"],
)
def test_a_loosely_written_reply_does_not_cost_the_thread(analyze, reply):
    thread = {"question": {"id": "1", "text": QUESTION}, "answers": [reply]}
    assert post_ids(analyze(thread, "--json")) == [["1", "2"]]


def test_a_pasted_address_is_refused(analyze):
    assert "address" in refusal(analyze("https://forum.example/t/bread/12\n"))


def test_an_address_is_no_file():
    assert "downloads nothing" in refusal(invoke("analyze", "https://forum.example/t/bread/12"))


def test_a_csv_is_read_as_posts_in_the_encoding_that_is_named(analyze):
    sheet = f"thread;id;text\n1;q;{QUESTION}\n1;é;{GOOD}\n".encode("cp1252")
    assert "line 3: Not UTF-8" in (message := refusal(analyze(sheet))) and "--encoding cp1252" in message
    assert post_ids(analyze(sheet, "--json", "--encoding", "cp1252")) == [["q", "é"]]


@pytest.mark.parametrize("options", [["--encoding", "klingon"], ["--encoding", "hex"], ["--json", "--csv"]])
def test_options_that_cannot_work_are_a_usage_error(analyze, options):
    assert analyze(GITHUB, *options).exit_code == 2


@pytest.mark.parametrize("charset", ["utf-8", "windows-1251", "shift_jis", "utf-16"])
def test_a_saved_page_in_any_charset_is_sent_to_the_local_page(analyze, charset):
    page = f'<!-- saved -->\n<html><meta charset="{charset}"><p>Почему?</p></html>'.encode(charset)
    assert f"saved web page, which only a browser can read. Run `{command()}`" in refusal(analyze(page))


def test_a_folder_is_analysed_and_an_incomplete_export_is_named(tmp_path):
    longer = {**DISCOURSE, "post_stream": {**DISCOURSE["post_stream"], "stream": list(range(25))}}
    for name, export in (("a.json", GITHUB), ("b.json", longer)):
        (tmp_path / name).write_text(json.dumps(export))
    result = invoke("analyze", "--json", tmp_path)
    assert post_ids(result) == [["42", "IC_1", "IC_2"], ["77-1", "77-3", "77-4"]]
    assert (
        result.stderr
        == f"{tmp_path / 'b.json'}, line 1: Warning: The export lacks 20 posts of this thread.\n"
    )


def test_the_lines_of_a_copied_page_that_are_in_no_post_are_listed(analyze):
    copy = (Path(__file__).parents[1] / "paste/copies/discourse.txt").read_text(encoding="utf-8")
    left_out = split_paste(copy).left_out
    listed = analyze("\n\n" + copy).stdout.partition("\nLeft out")[2]
    assert left_out
    assert all(f"line {row['line'] + 2}: " in listed and row["text"].split()[0] in listed for row in left_out)
    assert f"{len(left_out)} lines went into no post" in analyze(copy, "--json").stderr
