import json

import pytest

from tests.core.reference import PATH, THREADS, predictions

# Processors round int8 products differently, which can tip a tree.
TOLERANCE = 0.03


@pytest.mark.parametrize("name", THREADS)
def test_the_shipped_bundle_gives_its_reference_predictions(analyzer, name):
    expected = [pytest.approx(row, abs=TOLERANCE) for row in json.loads(PATH.read_bytes())[name]]
    assert predictions(analyzer, name) == expected, "If that is meant, run `python -m tests.core.reference`."
