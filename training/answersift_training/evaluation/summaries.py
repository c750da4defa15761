"""How well answers are summed up, matched with each other, and matched with questions."""

from collections.abc import Sequence

from answersift import Analyzer
from answersift_training.answers.train import is_key, say_the_same, summarised_thread
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.outcomes import fingerprint, labelled_repeats, labelled_responses
from answersift_training.corpora.sentences import read_key_sentences
from answersift_training.evaluation.judged import Judged, analyse_all
from answersift_training.evaluation.table import Cell, Table
from answersift_training.metrics import percent

_FEWEST_SENTENCES = 3


def summary_table(analyzer: Analyzer, corpora: Corpora, judged: Sequence[Judged]) -> Table:
    answers = [
        each
        for each in read_key_sentences(corpora.folder, test=True)
        if len(each.sentences) >= _FEWEST_SENTENCES and each.key
    ]
    analyses = analyse_all(analyzer, list(map(summarised_thread, answers)), "summarised answers")
    gists = [analysis["posts"][1]["gist"] or "" for analysis in analyses]
    return Table(
        "Gists, repeats and answered questions",
        "On threads never trained on. Key sentences were marked by the authors of SOSum; these answers have "
        "three sentences or more, and a key one. The other labels are model-labelled. The rules take the "
        "first sentence, the answer above, and the next reply. Found is the share of the true cases that "
        "AnswerSift gets.",
        ("", "Given", "Right, %", "Found, %", "Rule right, %"),
        [
            [
                "`gist` is a key sentence",
                len(answers),
                percent(list(map(is_key, gists, answers))),
                None,
                percent([0 in each.key for each in answers]),
            ],
            _repeats(judged),
            _responses(judged),
        ],
    )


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
