"""The five measures of Ojokoh et al., against values worked out from their equations."""

from itertools import product
from math import log

import numpy as np
import pytest

from answersift.features.spam_measures import (
    RULES_FOR_SPAM,
    Lexicon,
    Measures,
    load_lexicon,
    measures_of,
    trigram_hashes,
)
from answersift.inference.bundle import SHIPPED, Bundle
from answersift.text.parse import Source, parse

PAPERS_THRESHOLDS = (10, 0.75, 4.0, 0.75, 12.5)


def measures(html):
    """Among 1,000 trigrams, "the cat sat" was seen 100 times and "cat sat down" 10 times."""
    hashes = trigram_hashes(["the", "cat", "sat", "down"])
    order = hashes.argsort()
    popular = frozenset({"the", "a", "cat", "dog", "down"})
    lexicon = Lexicon(popular, hashes[order], np.array([100, 10], np.uint32)[order], 1000, frozenset())
    return measures_of(parse(Source(html, True)), lexicon)


def test_word_length_is_the_mean_number_of_letters():
    assert measures("Buy cheapphonecamera, now!").word_length == pytest.approx((3 + 16 + 3) / 3)


def test_anchor_share_is_linked_words_over_all_words():
    assert measures('Get <a href="https://a.example">very cheap pills</a> here').anchor_share == 3 / 5
    assert measures("Get it at https://a.example/pills").anchor_share == 1 / 4


def test_compressibility_is_words_over_distinct_words():
    assert measures("Buy buy BUY now, buy now").compressibility == 6 / 2


def test_popular_share_is_the_part_of_the_popular_words_that_appears():
    assert measures("The cat saw the other cat").popular_share == 2 / 5


def test_trigram_surprise_is_the_mean_negative_log_probability():
    expected = -(log(100 / 1000) + log(10 / 1000) + log(1 / 1000)) / 3
    assert measures("The cat sat down again").trigram_surprise == pytest.approx(expected)


def test_an_empty_post_measures_zero():
    assert measures("") == (0, 0, 0, 0, 0)


def test_any_two_of_the_five_rules_make_spam():
    for fires in product([False, True], repeat=5):
        values = [limit - 0.01 * (not fired) for limit, fired in zip(PAPERS_THRESHOLDS, fires, strict=True)]
        assert Measures(*values).rules_fired == sum(fires)
    assert RULES_FOR_SPAM == 2


def test_the_shipped_model_takes_the_measures_with_500_popular_words():
    bundle = Bundle(SHIPPED)
    assert {*Measures._fields, "rules_fired"} <= set(bundle.manifest.models["spam"].columns)
    assert len(load_lexicon(bundle).popular_words) == 500
