import numpy as np
import pytest
from sklearn.metrics import f1_score

from answersift import Analyzer
from answersift.features.reader import PostReader
from answersift.formats.thread import Post, Thread
from answersift.inference.bundle import SHIPPED, Bundle
from answersift_training.corpora.catalogue import HELD_OUT_SITES, Corpora
from answersift_training.corpora.forum_sentences import labelled_sentences
from answersift_training.corpora.translated import translated_threads
from answersift_training.evaluation.ablation import shallow_view
from answersift_training.evaluation.questions import found_in
from answersift_training.metrics import average_precision, calibration_error, mean_average_precision
from answersift_training.observation import observe
from tests.training.forum import rows_of, train


def test_average_precision():
    assert average_precision([0, 1, 1], [0.9, 0.5, 0.1]) == pytest.approx((1 / 2 + 2 / 3) / 2)
    assert average_precision([0, 1], [0.5, 0.5]) == 0.5
    assert mean_average_precision(np.array([0, 0, 1]), [1, 0, 0], [1, 0, 1]) == 50


def test_calibration_error():
    assert calibration_error([1, 0, 0, 0], [1.0, 0.95, 0.25, 0.25]) == pytest.approx((0.95 + 0.5) / 4)


def test_the_shallow_baseline_sees_the_places_in_a_long_thread():
    replies = [Post(str(place), text=f"Try glue number {place}.") for place in range(30)]
    features = observe(PostReader(Bundle(SHIPPED)), Thread(Post("q", text="Which glue?"), replies))
    assert len(set(features.views.column("position"))) == 1
    assert (np.diff(shallow_view(features).column("position")) > 0).all()


def test_a_translated_thread_keeps_its_originals_posts_and_labels():
    pairs = list(translated_threads())
    assert {own.language for _, own in pairs} == {"de", "es", "fr", "ja", "pt", "ru", "zh"}
    for english, own in pairs:
        assert english.good == own.good
        assert set(own.good.values()) == {0, 1}
        assert english.thread.question.text != own.thread.question.text
        assert [post.author for post in english.thread.posts] == [post.author for post in own.thread.posts]


def test_no_test_thread_trains(corpora):
    data = Corpora(corpora)
    trained = {item.key for item in data.train}
    assert trained.isdisjoint(item.key for item in (*data.semeval_dev, *data.semeval_test, *data.sites_test))
    assert {item.site for item in data.sites_train}.isdisjoint(HELD_OUT_SITES)


def test_an_open_build_learns_nothing_from_the_research_only_forum(corpora):
    data = Corpora(corpora, open_data=True)
    assert data.calibration
    assert "semeval" not in {item.site for item in (*data.train, *data.calibration)}
    restricted = {row.text for row in labelled_sentences(data.semeval_train, "train")}
    assert len(restricted) > 500
    assert restricted.isdisjoint(row.text for row in data.sentences("train"))


def test_the_command_reproduces_the_published_semeval_figures(corpora):
    printed, card = (
        rows_of(text) for text in (train("evaluate", "semeval").stdout, Analyzer().about["card"])
    )
    assert (printed["KeLP, the winning run, test"][0], printed["Page order, test"][0]) == ("79.19", "59.53")
    ours, published = (float(rows["AnswerSift, test"][0]) for rows in (printed, card))
    assert ours > 79.19
    # Processors round int8 arithmetic differently.
    assert ours == pytest.approx(published, abs=0.4)


def test_questions_beat_word_ngrams_on_the_dev_sentences(corpora):
    rows = [row for row in Corpora(corpora).sentences("dev") if row.label not in ("rhetorical", "not-prose")]
    found = [bool(questions) for questions in found_in(Analyzer(), rows)]
    assert f1_score([row.label != "statement" for row in rows], found) > 0.95
