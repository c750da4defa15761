"""How well answers are summed up, matched with each other, and matched with questions."""

from collections.abc import Sequence

from answersift.text.parse import parse, source_of
from answersift.text.segments import sentences_of
from answersift_training.corpora.outcomes import (
    fingerprint,
    labelled_key_sentences,
    labelled_repeats,
    labelled_responses,
    say_the_same,
)
from answersift_training.evaluation.judged import Judged
from answersift_training.evaluation.table import Cell, Table
from answersift_training.metrics import percent


def summary_table(judged: Sequence[Judged]) -> Table:
    return Table(
        "Gists, repeats and answered questions",
        "On model-labelled threads never trained on. Gists are of Stack Overflow answers with three to ten "
        "sentences and no code block. The rules take the first sentence, the answer above, and the next "
        "reply. Found is the share of the true cases that AnswerSift gets.",
        ("", "Given", "Right, %", "Found, %", "Rule right, %"),
        [_gists(judged), _repeats(judged), _responses(judged)],
    )


def _gists(judged: Sequence[Judged]) -> list[Cell]:
    labelled = labelled_key_sentences()
    hits = [
        [
            fingerprint(text) in labelled[each.item.key, post.id]
            for text in (reply["gist"] or "", sentences_of(parse(source_of(post)))[0].text)
        ]
        for each in judged
        for post, reply in zip(each.item.thread.replies, each.replies, strict=True)
        if (each.item.key, post.id) in labelled
    ]
    ours, first = map(percent, zip(*hits, strict=True))
    return ["`gist` is a key sentence", len(hits), ours, None, first]


def _repeats(judged: Sequence[Judged]) -> list[Cell]:
    labelled, ours, rule, true = labelled_repeats(), [], [], 0
    for each in judged:
        if (groups := labelled.get(each.item.key)) is not None:
            true += sum(len(group) - 1 for group in groups)
            ours += [
                say_the_same(groups, reply["id"], reply["repeats"])
                for reply in each.replies
                if reply["repeats"]
            ]
            rule += [
                say_the_same(groups, a["id"], b["id"])
                for a, b in zip(each.replies, each.replies[1:], strict=False)
            ]
    return ["`repeats`", len(ours), percent(ours), 100 * sum(ours) / true, percent(rule)]


def _responses(judged: Sequence[Judged]) -> list[Cell]:
    labelled, ours, rule = labelled_responses(), [], []
    true = 0
    for each in judged:
        for post, following in zip(each.analysis["posts"], each.replies, strict=False):
            for question in post["questions"]:
                if (
                    right := labelled.get(each.item.key, {}).get((post["id"], fingerprint(question["text"])))
                ) is not None:
                    true += bool(right)
                    rule.append(following["id"] in right)
                    ours += [question["answered_by"] in right] * bool(question["answered_by"])
    return ["`answered_by`", len(ours), percent(ours), 100 * sum(ours) / true, percent(rule)]
