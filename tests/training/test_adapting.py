import json
import shutil
from collections import Counter

import pytest

from answersift import Analyzer
from answersift.inference.bundle import MANIFEST, SHIPPED, Bundle
from answersift_training.draft import Draft
from tests.training.forum import ANSWERS, OTHERS, WOODS, rows_of, saved, thread, train

SEEN, UNSEEN = WOODS[2:], WOODS[:2]
MARK = {"accepted": True}


@pytest.fixture(scope="module")
def shipped():
    return Analyzer()


@pytest.fixture(scope="module")
def underdog(shipped):
    """The answer that the shipped models put first less often."""
    wins = Counter(shipped.analyze(thread(wood))["best"] for wood in WOODS)
    return min(ANSWERS, key=wins.__getitem__)


@pytest.fixture(scope="module")
def on_marks(tmp_path_factory, underdog):
    """The command's output and its folder, on a forum that always marks the underdog and labels nothing."""
    folder = tmp_path_factory.mktemp("marks")
    threads = saved(folder / "forum.jsonl", (thread(wood, **{underdog: MARK}) for wood in SEEN))
    result = train("adapt", threads, "--out", folder / "ours")
    assert (folder / "ours").exists(), result.output
    return result.stdout, folder / "ours"


def replies(analyzer, wood):
    return {post["id"]: post for post in analyzer.analyze(thread(wood))["posts"][1:]}


def test_marks_change_the_best_reply_of_unseen_threads(on_marks, underdog):
    output, folder = on_marks
    assert [Analyzer(folder).analyze(thread(wood))["best"] for wood in UNSEEN] == [underdog] * 2
    cases, before, after, change, *_ = rows_of(output)["`best` is the marked solution"]
    assert (int(cases), float(before) <= 60, float(after) >= 90, "±" in change) == (10, True, True, True)


def test_marks_alone_leave_the_badges(on_marks, shipped):
    adapted = Analyzer(on_marks[1])
    for wood in WOODS:
        before, after = (
            {name: (post["quality"]["score"], post["quality"]["label"]) for name, post in judged.items()}
            for judged in (replies(shipped, wood), replies(adapted, wood))
        )
        assert after == before


def test_the_folder_is_small_and_holds_no_post(on_marks):
    contents = b"".join(path.read_bytes() for path in on_marks[1].iterdir())
    assert list(Bundle(on_marks[1]).manifest.models) == ["preference-correction"]
    assert len(contents) < 100_000
    assert b"linseed" not in contents


def test_the_daemon_serves_it(on_marks, underdog, start_daemon, home):
    (home / "settings.toml").write_text(f"models = {json.dumps(str(on_marks[1]))}\n")
    analysis = start_daemon().analyze(thread(UNSEEN[0]))
    assert (analysis["models"], analysis["best"]) == (f"{Bundle(SHIPPED).manifest.version}+own", underdog)


def test_corrections_outlive_the_release_that_they_were_fitted_to(on_marks, underdog, tmp_path, monkeypatch):
    later = Draft(shutil.copytree(SHIPPED, tmp_path / "later"))
    later.manifest.version = "a later version"
    monkeypatch.setattr("answersift.inference.bundle.SHIPPED", later.folder)
    later.save()
    assert Analyzer(on_marks[1]).analyze(thread(UNSEEN[0]))["best"] == underdog


def test_spam_labels_add_to_an_adapted_folder_in_place(on_marks, shipped, underdog, tmp_path):
    folder = shutil.copytree(on_marks[1], tmp_path / "ours")
    threads = saved(tmp_path / "marks.jsonl", (thread(w, notice={"labels": {"spam": True}}) for w in SEEN))
    result = train("adapt", threads, "--models", folder, "--out", folder)
    assert "Spam: corrected." in result.stdout, result.output
    adapted = Analyzer(folder)
    for wood in UNSEEN:
        flagged = [
            [name for name, post in replies(each, wood).items() if post["spam"]["reasons"]]
            for each in (shipped, adapted)
        ]
        assert flagged == [[], ["notice"]]
        assert adapted.analyze(thread(wood))["best"] == underdog


def test_good_and_bad_labels_move_a_badge(shipped, tmp_path):
    def badged(analyzer, woods):
        return Counter(
            name
            for wood in woods
            for name, post in replies(analyzer, wood).items()
            if post["quality"]["label"] == "good"
        )

    [(disliked, _)] = badged(shipped, WOODS).most_common(1)
    labels = {name: {"labels": {"good": name in ANSWERS.keys() - {disliked}}} for name in ANSWERS | OTHERS}
    threads = saved(tmp_path / "labels.jsonl", (thread(wood, **labels) for wood in SEEN))
    result = train("adapt", threads, "--out", tmp_path / "ours")
    assert "Badges: corrected." in result.stdout, result.output
    assert badged(Analyzer(tmp_path / "ours"), UNSEEN).keys() == ANSWERS.keys() - {disliked}


def test_where_the_models_are_right_already_nothing_is_written(shipped, on_marks, tmp_path):
    agreeing = (thread(wood, **{shipped.analyze(thread(wood))["best"]: MARK}) for wood in SEEN[:7])
    out = shutil.copytree(on_marks[1], tmp_path / "ours")
    result = train("adapt", saved(tmp_path / "forum.jsonl", agreeing), "--out", out)
    assert (result.exit_code, "nothing to gain" in result.stdout) == (0, True)
    assert rows_of(result.stdout)["`best` is the marked solution"][:2] == ["7", "100.0"]
    assert (out / MANIFEST).read_bytes() == (on_marks[1] / MANIFEST).read_bytes()


@pytest.mark.parametrize("command", [["adapt", "--out", "ours"], ["evaluate"]])
def test_threads_without_labels_are_refused(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    result = train(*command, saved(tmp_path / "forum.jsonl", [thread("oak")]))
    assert (result.exit_code, "no reply has a solution mark" in result.output) == (1, True)
    assert not (tmp_path / "ours").exists()


def test_the_shipped_bundle_is_no_place_for_corrections(tmp_path):
    result = train("adapt", saved(tmp_path / "forum.jsonl", [thread("oak")]), "--out", SHIPPED)
    assert (result.exit_code, "Choose another folder" in result.output) == (1, True)


def test_evaluate_hides_the_marks_and_leaves_out_marked_thanks(shipped, tmp_path):
    threads = [thread(wood, oil=MARK) for wood in WOODS[:4]]
    thanked = thread("teak")
    thanked["answers"].append({"id": "t", "text": "Thanks, everyone!", "author": "asker", **MARK})
    result = train("evaluate", saved(tmp_path / "forum.jsonl", [*threads, thanked]))
    cases, ours, _, first, longest = rows_of(result.stdout)["`best` is the marked solution"]
    assert (cases, first, longest) == ("4", "50.0", "100.0")
    assert float(ours) == 25 * sum(shipped.analyze(thread(wood))["best"] == "oil" for wood in WOODS[:4])


def test_a_misspelt_part_is_named():
    result = train("evaluate", "semevl")
    assert (result.exit_code, "semevl is no file, and none of outcomes, semeval" in result.output) == (
        1,
        True,
    )
