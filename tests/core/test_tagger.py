"""Our tagger gives exactly the tags that NLTK gives with the same weights."""

import random

import pytest
from nltk.tag.perceptron import PerceptronTagger

from answersift.inference.bundle import SHIPPED, Bundle
from answersift.judges.questions.tagger import Tagger
from answersift.judges.questions.wording import tokens_of
from tests.core.threads import ANSWER, ANSWER_TO_ANOTHER_QUESTION, QUESTION, SPAM, TITLE

WORDS = tokens_of(TITLE) + tokens_of(QUESTION) + tokens_of(ANSWER) + tokens_of(ANSWER_TO_ANOTHER_QUESTION)
ODD_WORDS = [*tokens_of(SPAM), "2024", "12345", "4th", "e-mail", "-x", "-1", "n't", "Zyxx", "日本", ""]


@pytest.mark.parametrize(
    "parameters",
    [Bundle(SHIPPED).json("tagger.json"), [{"i word use": {"NN": 1.5, "JJ": 1.5}}, {}, ["JJ", "NN", "VB"]]],
    ids=["shipped", "ties"],
)
def test_tags_are_those_of_nltk(parameters):
    ours, theirs, chance = Tagger(parameters), PerceptronTagger.decode_json_obj(parameters), random.Random(0)
    shuffled = (chance.choices(WORDS + ODD_WORDS, k=chance.randrange(12)) for _ in range(300))
    for tokens in (WORDS, ODD_WORDS, *shuffled):
        assert ours.tags(tokens) == [tag for _, tag in theirs.tag(tokens)]
