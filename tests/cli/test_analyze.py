import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import answersift
from tests.cli.samples import (
    COMMAND,
    GOOD,
    PATIENCE,
    QUESTION,
    SPAM,
    THREAD,
    invoke,
    json_lines,
    run,
    small_thread,
)


@pytest.fixture
def save(tmp_path):
    def write(text, name="threads.jsonl"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def question_ids(output):
    return [json.loads(line)["posts"][0]["id"] for line in output.splitlines()]


def test_json_output_is_the_analysis_of_the_python_api():
    result = run("analyze", "--json", "-", input=json.dumps(THREAD, indent=2).encode())
    assert (result.returncode, result.stderr) == (0, b"")
    assert list(map(json.loads, result.stdout.splitlines())) == [answersift.Analyzer().analyze(THREAD)]


def test_the_report_shows_badges_spam_questions_and_the_best_answer(save):
    result = invoke("analyze", save(json_lines(THREAD)))
    assert result.exit_code == 0
    assert result.stdout.startswith("Storing bread")
    assert re.search(r"Summary +Solved\. 3 replies read", result.stdout)
    assert re.search(r"Best answer +li \(good\), rank 1, score 12, accepted", result.stdout)
    assert re.search(r"Spam +luckywin", result.stdout)
    assert f"? {QUESTION} (" in result.stdout
    assert "1 hidden as spam" in result.stdout
    assert "<p>" not in result.stdout
    assert "\x1b" not in result.stdout


def test_pasted_text_is_split_and_analysed(save):
    result = invoke("analyze", "--json", save(f"Q: {QUESTION}\n\nA: {GOOD}\n\nA: {SPAM}\n", "thread.txt"))
    question, good, spam = json.loads(result.stdout)["posts"]
    assert [found["text"] for found in question["questions"]] == [QUESTION]
    assert (good["spam"]["hidden"], spam["spam"]["hidden"]) == (False, True)


def test_an_answer_alone_is_reported_without_an_empty_question(save):
    report = invoke("analyze", save(GOOD, "answer.txt")).stdout
    assert GOOD[:40] in report
    assert not re.search("^Question", report, re.MULTILINE)


def test_users_text_stays_text_in_the_report(save):
    hostile = "[bold red]x[/] [/nope] :smile: \x1b]0;title\x07\x1b[2J\x9b2J\r\u202e\ud83d"
    post = {"id": hostile, "author": hostile, "text": f"How do I fix {hostile} now?", "created": hostile}
    entities = {"id": "a", "html": "<p>&#27;[2J &#x202e; [link=file:///]here[/link]</p>"}
    thread = {"title": hostile, "url": hostile, "question": post, "answers": [entities]}
    result = invoke("analyze", save(json.dumps(thread)), env={"FORCE_COLOR": "1", "TERM": "xterm"})
    colour = re.compile(r"\x1b\[[\d;]*m")
    assert colour.search(result.stdout)
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", colour.sub("", result.output))
    assert result.stdout.count("[bold red]x[/] [/nope] :smile:") >= 5
    assert "[link=file:///]here[/link]" in result.stdout


def test_the_report_survives_an_output_encoding_without_emoji(save):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = run("analyze", save(json_lines(small_thread("q"))), env=environment)
    assert result.returncode == 0
    assert "Où est le café? ?".encode("cp1252") in result.stdout


def test_bad_lines_are_numbered_and_the_rest_is_analysed(save, tmp_path):
    nameless = {"question": {"text": "Why?"}}
    file = save(json_lines(small_thread("a")) + '{"question":\n\n' + json_lines(nameless, small_thread("b")))
    result = invoke(
        "analyze", "--json", file, tmp_path / "absent.json", save(json_lines(THREAD), "more.json")
    )
    assert result.exit_code == 3
    assert question_ids(result.stdout) == ["a", "b", "q"]
    cut, invalid, absent, summary = result.stderr.splitlines()
    assert cut.startswith(f"{file}, line 2: Not valid JSON")
    assert invalid.startswith(f"{file}, line 4:") and "`id`" in invalid
    assert absent == f"{tmp_path / 'absent.json'}: No such file or directory."
    assert summary == "Analysed 3 threads; 3 could not be read."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("[\n]", "no thread"),
        ("[]", "no thread"),
        ("{}", "`question`"),
        ('{"question": {"id": [7], "text": ""}}', "question.id"),
        (json.dumps({**THREAD, "answers": [{"id": str(n), "text": ""} for n in range(5000)]}), "5,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_with_no_usable_thread_gets_one_line(save, text, cause):
    result = invoke("analyze", save(text))
    assert (result.exit_code, result.stdout) == (1, "")
    (message,) = result.stderr.splitlines()
    assert cause in message


def test_warnings_are_shown_with_their_line(save):
    dated = {**THREAD, "question": {**THREAD["question"], "created": "when the cows came home"}}
    result = invoke("analyze", "--json", save(json_lines(THREAD, dated)))
    assert result.exit_code == 0
    (warning,) = json.loads(result.stdout.splitlines()[1])["warnings"]
    assert result.stderr.endswith(f"line 2: Warning: {warning}\n")


def test_models_come_from_the_named_folder(save, tmp_path, monkeypatch):
    file = save(json_lines(THREAD))
    monkeypatch.chdir(tmp_path)
    missing = invoke("analyze", "--models", "mine", file)
    assert missing.exit_code == 1
    assert str(tmp_path / "mine") in missing.stderr
    shutil.copytree(Path(answersift.__file__).parent / "models", "mine")
    assert "Best answer  li" in invoke("analyze", "--models", "mine", file).stdout


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_results_stream_and_a_closed_pipe_ends_quietly(jobs):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "analyze", "--json", "--jobs", jobs, "-"], **pipes) as process:
        process.stdin.write(json_lines(small_thread("first")).encode())
        process.stdin.flush()
        assert question_ids(process.stdout.readline()) == ["first"]
        process.stdout.close()
        process.stdin.write(json_lines(small_thread("second")).encode())
        process.stdin.close()
        assert process.stderr.read() == b""


def test_workers_give_the_same_results_and_messages_in_the_same_order(save):
    file = save(
        json_lines(THREAD, *map(small_thread, "ab")) + "{\n" + json_lines(*map(small_thread, "cdefg"))
    )
    alone, together = (invoke("analyze", "--json", "--jobs", jobs, file) for jobs in (1, 2))
    assert question_ids(together.stdout) == list("qabcdefg")
    assert (together.exit_code, together.output) == (3, alone.output)


def test_a_failure_in_a_worker_is_one_line(save, tmp_path):
    result = invoke(
        "analyze", "--csv", "--jobs", 2, "--models", tmp_path / "mine", save(json_lines(THREAD) * 3)
    )
    (message,) = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (1, "")
    assert str(tmp_path / "mine") in message


def test_no_worker_outlives_a_killed_command():
    pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "analyze", "--csv", "--jobs", "2", "-"], **pipes) as process:
        process.stdin.write(json_lines(THREAD).encode())
        process.stdin.flush()
        process.stdout.readline()
        row = process.stdout.readline()
        process.kill()
        # The workers share the pipe, so it ends only when they have.
        process.communicate(timeout=PATIENCE)
    assert row.startswith(b"q,Storing bread,,solved,good,li,")


def test_a_terminal_gets_a_progress_bar_and_the_output_stays_clean(save):
    pty = pytest.importorskip("pty", exc_type=ImportError)
    file = save(json_lines(*map(small_thread, "abc")))
    screen, terminal = pty.openpty()
    result = subprocess.run(
        [*COMMAND, "analyze", "--json", file],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
        timeout=PATIENCE,
    )
    os.write(terminal, b"end")
    drawn = b""
    while not drawn.endswith(b"end"):
        drawn += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert question_ids(result.stdout) == ["a", "b", "c"]
    assert re.search(rb"2 threads.*100%", drawn)
