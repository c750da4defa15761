"""Labelled sentences are found again in the posts that hold them."""

import zlib

from answersift.formats.thread import Post, Thread
from answersift_training.corpora import forum_sentences
from answersift_training.corpora.labelled import LabelledThread
from answersift_training.corpora.sentences import LabelledSentence


def found_in(reply, monkeypatch):
    labels = [("dev", "q", 0, "Oak glue"), ("dev", "a", 12, "Is it dry?"), ("train", "a", 0, "Use a clamp.")]
    rows = [
        [split, "direct", "shop/q", post_id, start, len(text), zlib.crc32(text.encode())]
        for split, post_id, start, text in labels
    ]
    monkeypatch.setattr(forum_sentences, "read_examples", lambda name: rows)
    thread = Thread(Post("q", text="Which holds?"), [Post("a", html=reply)], title="Oak glue")
    return list(forum_sentences.labelled_sentences([LabelledThread("shop", thread)], "dev"))


def test_a_sentence_is_found_whatever_its_markup_and_spacing(monkeypatch):
    assert found_in("<p>Use  clamps.</p>\r\n<p>Is it <b>dry</b>?</p>", monkeypatch) == [
        LabelledSentence("Oak glue", "direct", True),
        LabelledSentence("Is it dry?", "direct", False),
    ]


def test_a_sentence_that_has_been_edited_is_left_out(monkeypatch):
    assert [row.text for row in found_in("<p>Use clamps. Is it wet?</p>", monkeypatch)] == ["Oak glue"]
