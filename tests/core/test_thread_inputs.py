"""What the thread model is told of a thread's shape."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from answersift.features.reaction import Addressees
from answersift.features.social import conversation_of
from answersift.features.thread_inputs import (
    LINK_NAMES,
    MEASURE_NAMES,
    NEIGHBOUR_NAMES,
    NOBODY,
    Layout,
)
from answersift.formats.thread import Post, Thread
from answersift.inference.columns import Columns


def inputs_of(authors, parents=None, times=None, named=None):
    """Replies are numbered from 1, as their rows are. A parent of 0 is the question, which mei asked."""
    numbers, parents, named = range(1, len(authors) + 1), parents or {}, named or {}
    replies = [
        Post(str(n), text="", author=authors[n - 1], parent_id=str(parents[n]) if n in parents else None)
        for n in numbers
    ]
    thread = Thread(Post("0", text="", author="mei"), replies)
    conversation = conversation_of(thread, [0, *(times or [None] * len(authors))])
    addressees = [
        Addressees(parents.get(n, 0) - 1, [], [named[n] - 1] if n in named else []) for n in numbers
    ]
    views = Columns(MEASURE_NAMES, np.full((len(authors), len(MEASURE_NAMES)), 9.0))
    layout = Layout(thread, conversation, addressees, [frozenset()] * (len(authors) + 1))
    return layout.inputs(views, range(len(authors)))


def neighbours(inputs, name):
    return inputs.neighbours[1:, NEIGHBOUR_NAMES.index(name)].tolist()


def candidates(inputs, row):
    return [each for each in inputs.candidates[row].tolist() if each != NOBODY]


def test_neighbours_follow_the_dates_and_not_the_page():
    inputs = inputs_of(["mei", "li", "li"], times=[20, 10, 30])
    assert neighbours(inputs, "previous") == [2, 0, 1]
    assert neighbours(inputs, "asker_response") == [NOBODY, 1, NOBODY]
    assert neighbours(inputs, "own_next") == [NOBODY, 3, NOBODY]
    assert candidates(inputs, 3) == [3, 1, 2]


def test_in_a_nested_thread_a_report_is_about_an_ancestor():
    inputs = inputs_of(["li", "omar", "sam", "mei", "kim"], parents={1: 0, 2: 0, 3: 1, 4: 3, 5: 0})
    assert neighbours(inputs, "previous") == [0, 0, 1, 3, 0]
    assert [candidates(inputs, row) for row in (4, 5)] == [[4, 3, 1], [5]]


def test_a_named_answer_is_a_candidate_however_far_back():
    inputs = inputs_of(["li", *["sam"] * 40, "mei"], named={42: 1})
    is_named = inputs.links[42, :, LINK_NAMES.index("is_named")] == 1
    assert inputs.candidates[42, is_named].tolist() == [1]


def test_a_long_thread_is_no_stranger_than_the_longest_that_was_learned():
    assert inputs_of(["li"] * 90).measures[1, MEASURE_NAMES.index("replies")] == np.float32(np.log1p(20))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["mei", "li", None]), st.integers(0, 30)), min_size=1, max_size=30))
def test_any_reply_links_even_circular_ones_name_distinct_replies(replies):
    parents = {n: parent % (len(replies) + 1) for n, (_, parent) in enumerate(replies, 1)}
    inputs = inputs_of([author for author, _ in replies], {n: p for n, p in parents.items() if n != p})
    assert ((inputs.neighbours >= NOBODY) & (inputs.neighbours <= len(replies))).all()
    for row in parents:
        own = candidates(inputs, row)
        assert own[0] == row
        assert len(own) == len(set(own) & parents.keys())
