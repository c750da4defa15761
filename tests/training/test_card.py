"""A card says how its bundle was built, and sets other builds beside it."""

from answersift.inference.bundle import MODEL_CARD
from answersift_training import card
from answersift_training.corpora.sources import catalogue
from answersift_training.draft import Draft
from answersift_training.evaluation.table import Table


def built(folder, figure, monkeypatch, *, leaves_out=lambda source: False, beside=()):
    headline = Table("Headline", "", ("Measure", "AnswerSift", "Baseline"), [["Solved, P / R", figure, ""]])
    monkeypatch.setattr(card, "headline_table", lambda results: headline)
    draft = Draft(folder)
    draft.manifest.sources = [source.name for source in catalogue() if not leaves_out(source)]
    if beside:
        card.set_beside(draft, beside)
    card.write_card(draft, [])
    return draft.save()


def is_left_out_of_a_small_open_build(source):
    return source.is_teacher or source.research_only


def test_a_card_names_only_what_trained_its_bundle(tmp_path, monkeypatch):
    full = built(tmp_path / "full", "96 / 63", monkeypatch)
    small = built(tmp_path / "small", "90 / 50", monkeypatch, leaves_out=is_left_out_of_a_small_open_build)
    for name in ("ModernBERT", "Qatar Living", "research use"):
        assert name in full.path(MODEL_CARD).read_text(encoding="utf-8")
        assert name not in small.path(MODEL_CARD).read_text(encoding="utf-8")


def test_other_builds_stay_in_the_card_when_it_is_written_again(tmp_path, monkeypatch):
    small = built(tmp_path / "small", "90 / 50", monkeypatch, leaves_out=is_left_out_of_a_small_open_build)
    built(tmp_path / "full", "96 / 63", monkeypatch, beside=[small])
    text = built(tmp_path / "full", "97 / 64", monkeypatch).path(MODEL_CARD).read_text(encoding="utf-8")
    assert "| Measure | This bundle | `build --small --open-data` |" in text
    assert "| Solved, P / R | 97 / 64 | 90 / 50 |" in text
