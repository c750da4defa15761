import subprocess
import sys
from math import exp, tanh

import pytest

from answersift import Analyzer
from answersift.judges.questions.wordnet import WordNetMeasure
from tests.core.threads import ANSWER, TITLE, thread

REPEATED = "How can I undo a commit that I have already pushed?"
UNRELATED = "Where can one buy fresh basil in winter?"


@pytest.fixture(scope="module")
def by_wordnet(corpora):
    if not (corpora / "nltk_data").is_dir():
        pytest.skip("The corpora folder holds no nltk_data")
    with pytest.MonkeyPatch.context() as patch:
        # NLTK reads NLTK_DATA once, and another test may have imported it already.
        patch.setattr("nltk.data.path", [str(corpora / "nltk_data")])
        analyzer = Analyzer(similarity="wordnet")
        analyzer.warm_up()
        yield analyzer


@pytest.fixture(params=["analyzer", "by_wordnet"])
def either(request):
    return request.getfixturevalue(request.param)


def test_a_follow_up_is_linked_to_the_question_that_it_repeats(either):
    [link] = either.analyze(thread(ANSWER, f"{UNRELATED} {REPEATED}"))["related"]
    assert link["a"] == {"post": "q", "index": 0, "text": TITLE}
    assert link["b"] == {"post": "a2", "index": 1, "text": REPEATED}
    assert link["similarity"] == pytest.approx(either.similarity(TITLE, REPEATED), abs=0.01)


def test_similarity_is_symmetric_and_runs_from_zero_to_one(either):
    assert 0 <= either.similarity(TITLE, UNRELATED) < either.similarity(TITLE, REPEATED) <= 1
    assert either.similarity(TITLE, REPEATED) == pytest.approx(either.similarity(REPEATED, TITLE))
    assert either.similarity(TITLE, TITLE) == pytest.approx(1, abs=1e-4)
    assert either.similarity(TITLE, " ") == 0


@pytest.mark.parametrize("text", ["\ud83d", "???", "كيف؟", "a" * 100_000], ids=range(4))
def test_odd_text_has_a_similarity(either, text):
    assert 0 <= either.similarity(text, TITLE) <= 1


def test_questions_within_one_post_are_not_linked(analyzer):
    assert analyzer.analyze(thread(ANSWER, question=REPEATED))["related"] == []


def test_pleas_without_a_topic_are_not_linked(analyzer):
    assert analyzer.analyze(thread("Any ideas?", question="Any ideas?", title=None))["related"] == []


@pytest.mark.usefixtures("by_wordnet")
def test_word_similarity_follows_path_length_and_depth():
    # Both words name one concept, at depth ten in WordNet.
    assert WordNetMeasure().word_similarity("sofa", "couch") == pytest.approx(exp(0) * tanh(0.45 * 10))
    # An armchair is a chair, which like a sofa is a seat.
    assert WordNetMeasure().word_similarity("sofa", "armchair") == pytest.approx(exp(-0.6) * tanh(0.45 * 9))


@pytest.mark.slow
def test_missing_wordnet_is_named_and_matters_only_when_chosen():
    script = """
from answersift import Analyzer, AnswerSiftError
import nltk
nltk.data.path.clear()
Analyzer().similarity("Why?", "How?")
try:
    Analyzer(similarity="wordnet").warm_up()
except AnswerSiftError as error:
    print(error)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "WordNet is not installed" in result.stdout
    assert "nltk.downloader wordnet" in result.stdout
