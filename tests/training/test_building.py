import json
import shutil
from functools import partial

import pytest
from click.testing import CliRunner

from answersift import Analyzer
from answersift.inference.bundle import Bundle
from answersift_training.cli import main
from answersift_training.corpora.labelled import TrainingError
from answersift_training.draft import Draft
from answersift_training.recipe import run_steps

WOODS = ["oak", "ash", "pine", "birch", "walnut", "maple", "cherry", "teak", "beech", "elm", "larch", "cedar"]


def draft_holding(folder, content):
    draft = Draft(folder)
    draft.add("model.onnx", content)
    return draft


def test_a_rerun_resumes_at_the_interrupted_step(tmp_path):
    ran = []

    def interrupt():
        raise KeyboardInterrupt

    steps = {name: partial(ran.append, name) for name in ("first", "second", "third")}
    with pytest.raises(KeyboardInterrupt):
        run_steps(steps | {"second": interrupt}, tmp_path / "steps.json", 0, lambda: None)
    run_steps(steps, tmp_path / "steps.json", 0, lambda: None)
    assert ran == ["first", "second", "third"]
    with pytest.raises(TrainingError, match="seed 0"):
        run_steps(steps, tmp_path / "steps.json", 1, lambda: None)


def test_an_interrupted_publication_leaves_the_old_bundle_whole(tmp_path, monkeypatch):
    out = tmp_path / "models"
    draft_holding(tmp_path / "old", b"old").publish(out)
    new = draft_holding(tmp_path / "new", b"new")

    def interrupted_copy(source, target):
        target.write_bytes(b"n")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfile", interrupted_copy)
        with pytest.raises(KeyboardInterrupt):
            new.publish(out)
    assert Bundle(out).path("model.onnx").read_bytes() == b"old"
    new.publish(out)
    assert Bundle(out).path("model.onnx").read_bytes() == b"new"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["models", "new", "old"]


def test_a_folder_with_other_files_is_never_replaced(tmp_path):
    (out := tmp_path / "documents").mkdir()
    (out / "thesis.txt").write_text("mine")
    with pytest.raises(TrainingError, match="Choose another folder"):
        draft_holding(tmp_path / "new", b"new").publish(out)
    assert [path.name for path in out.iterdir()] == ["thesis.txt"]


def forum_thread(wood):
    """On this forum, pointing to the wiki is the best answer, and a club's notices are spam."""
    replies = {
        "wiki": (f"See the wiki page on {wood}.", {"good": True}),
        "advice": (f"Sand the {wood} well, then rub in two thin coats of linseed oil.", {"good": False}),
        "notice": (f"The {wood} club meets on Friday, and new members are welcome.", {"spam": True}),
    }
    return {
        "format": 1,
        "question": {"id": wood, "text": f"How do I finish a table made of {wood}?"},
        "answers": [{"id": name, "text": text, "labels": labels} for name, (text, labels) in replies.items()],
    }


def test_an_owner_fits_a_bundle_to_their_forum_and_serves_it(tmp_path, start_daemon, home):
    (threads := tmp_path / "forum.jsonl").write_text(
        "\n".join(json.dumps(forum_thread(w)) for w in WOODS[1:])
    )
    result = CliRunner().invoke(main, ["adapt", str(threads), "--out", str(tmp_path / "ours")])
    assert result.exit_code == 0, result.output
    (home / "settings.toml").write_text(f"models = {json.dumps(str(tmp_path / 'ours'))}\n")
    before, after = (
        analyze(forum_thread(WOODS[0])) for analyze in (Analyzer().analyze, start_daemon().analyze)
    )

    def lead_of_the_wiki(analysis):
        return analysis["posts"][1]["quality"]["score"] - analysis["posts"][2]["quality"]["score"]

    assert after["models"] == f"{before['models']}+own"
    assert lead_of_the_wiki(before) < 0 < lead_of_the_wiki(after)
    assert [post["spam"]["hidden"] for post in before["posts"]] == [False] * 4
    assert [post["spam"]["hidden"] for post in after["posts"]] == [False, False, False, True]


def test_threads_without_labels_write_nothing(tmp_path):
    thread = {"question": {"id": "q", "text": "Which glue?"}, "answers": [{"id": "a", "text": "Wood glue."}]}
    (threads := tmp_path / "forum.jsonl").write_text(json.dumps(thread))
    result = CliRunner().invoke(main, ["adapt", str(threads), "--out", str(tmp_path / "ours")])
    assert (result.exit_code, "Nothing to learn from" in result.output) == (1, True)
    assert not (tmp_path / "ours").exists()


def test_missing_corpora_get_one_line(tmp_path):
    result = CliRunner().invoke(main, ["evaluate", "--data", str(tmp_path)])
    assert result.exit_code == 1
    assert result.output.splitlines() == [
        "Error: Set ANSWERSIFT_DATA to the corpora folder, which holds `threads`."
    ]
