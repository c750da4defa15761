"""Labelled threads as the arrays that the networks learn from."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from answersift.inference.heads import HEADS, KINDS, STATUSES, TOKEN_HEADS
from answersift_training.encoder.samples import SLOTS, batches, shuffled_passes, slot_of
from tests.training.tiny import SAMPLES, TOKENS


def test_a_report_is_labelled_with_its_sentence_and_its_answer():
    labels, speaker, worked = SAMPLES.labels, 3, KINDS.index("worked")
    assert labels["says"][1:4, worked].tolist() == [0, 0, 1]
    assert SAMPLES.inputs["candidates"][speaker, labels["about"][speaker, :, worked].argmax()] == 1
    assert np.flatnonzero(labels["marks"][speaker, :, TOKEN_HEADS.index("worked")] == 1).tolist() == [1]
    assert STATUSES[labels["status"][0].argmax()] == "solved"
    assert labels["best"][1:4].tolist() == [1, 0, 0]


def test_what_has_no_label_is_not_taught_as_a_no():
    heads = SAMPLES.labels["heads"]
    assert heads[1, HEADS.index("type_chatter")] == 0
    assert np.isnan(heads[1, HEADS.index("form_direct")])
    assert np.isnan(SAMPLES.labels["repeats"]).all()


@settings(max_examples=40, derandomize=True)
@given(st.integers(1, 60))
def test_segments_near_either_end_have_slots_of_their_own(count):
    own = [slot for index in range(count) if (slot := slot_of(index, count)) != SLOTS]
    assert own == list(range(min(count, SLOTS)))


@settings(max_examples=20, derandomize=True)
@given(st.integers(1, 200), st.integers(1, 5))
def test_batches_show_each_sample_as_often_as_it_asks(size, passes):
    times = np.array([2, 0, 1], np.float32)
    shown = np.concatenate(list(batches(SAMPLES, TOKENS, shuffled_passes(times, passes, 0), size)))
    assert np.bincount(shown, minlength=3).tolist() == (passes * times).tolist()
