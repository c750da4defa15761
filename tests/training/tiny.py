"""A curriculum of two threads and a sentence, with a vocabulary to match."""

import re

from answersift.formats.thread import Post, Thread
from answersift.text.segments import Segment
from answersift_training.corpora.labelled import LabelledThread, Outcome, Report
from answersift_training.corpora.outcomes import fingerprint
from answersift_training.encoder.curriculum import Sample, Times
from answersift_training.encoder.examples import Example
from answersift_training.encoder.specs import digester_of, spec_of
from answersift_training.encoder.tabulating import rows_of, tabulated, tokens_of
from answersift_training.encoder.threads import thread_sample

QUESTION, ANSWER, CHATTER = "which glue holds", "use wood glue. clamp it", "lol same here"
THANKS = "back again. that worked"
WORDS = ["[UNK]", *dict.fromkeys(re.findall(r"\w+|\.", f"{QUESTION} {ANSWER} {CHATTER} {THANKS}"))]
TOKENIZER = {
    "version": "1.0",
    "added_tokens": [],
    "pre_tokenizer": {"type": "BertPreTokenizer"},
    "model": {
        "type": "WordPiece",
        "unk_token": "[UNK]",
        "continuing_subword_prefix": "##",
        "max_input_chars_per_word": 100,
        "vocab": {word: number for number, word in enumerate(WORDS)},
    },
}
SPEC = spec_of("english", "english")
_OPENING = Post("q", text=QUESTION, author="mei")
_REPLIES = [
    Post("a", text=ANSWER, author="li"),
    Post("b", text=CHATTER),
    Post("c", text=THANKS, author="mei"),
]
SOLVED = LabelledThread(
    "forum",
    Thread(_OPENING, _REPLIES),
    outcome=Outcome("solved", ["a"], {"a": "answer", "b": "chatter", "c": "feedback"}),
    reports=[Report("c", "a", "worked", fingerprint("that worked"))],
)
_UNLABELLED = LabelledThread("forum", Thread(_OPENING, _REPLIES[1::-1]))
_CURRICULUM = [
    *(
        Sample(each.examples, Times(20, 40, 40, 40), each)
        for each in map(thread_sample, (SOLVED, _UNLABELLED))
    ),
    Sample([Example([Segment("prose", QUESTION)], "sentence", {"form_direct": 1.0})], Times(5, 5, 5, 5)),
]
SAMPLES, TOKENS = tabulated(_CURRICULUM), tokens_of(rows_of(_CURRICULUM), digester_of(SPEC, TOKENIZER))
