"""How well questions are found, categorised and told apart by the answer that they want."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import f1_score, precision_recall_fscore_support
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from answersift import Analyzer
from answersift.formats.analysis import Question
from answersift.formats.thread import Post, Thread
from answersift.inference.bundle import Bundle
from answersift.judges.questions.tagger import Tagger
from answersift.text.words import words_of
from answersift_training.corpora import sentences
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.labelled import read_examples
from answersift_training.corpora.sentences import LabelledSentence
from answersift_training.evaluation.judged import analyse_all
from answersift_training.evaluation.table import Cell, Table
from answersift_training.evaluation.tag_occurrence import TagOccurrence, tag_text
from answersift_training.metrics import percent
from answersift_training.questions.train import QUESTION_LABELS, category_examples, category_model

_WH_WORDS = frozenset({"who", "what", "when", "where", "why", "how"})
_SWEEP = (50, 65, 80)
_OPENING = Post("q", text="I have a problem with this.")
_SEEKS_INFORMATION = "information seeking"


def found_in(analyzer: Analyzer, rows: Sequence[LabelledSentence]) -> list[list[Question]]:
    """Each sentence is a post of its own: a reply where the corpus says so, else the opening post."""
    threads = [
        Thread(_OPENING, [Post("a", text=row.text)])
        if row.in_opening_post is False
        else Thread(Post("q", text=row.text))
        for row in rows
    ]
    return [analysis["posts"][-1]["questions"] for analysis in analyse_all(analyzer, threads, "sentences")]


def question_tables(analyzer: Analyzer, bundle: Bundle, corpora: Corpora) -> list[Table]:
    tagger = Tagger(bundle.json("tagger.json"))
    return [_detection(analyzer, tagger, corpora), _kinds(analyzer, tagger, corpora)]


def _detection(analyzer: Analyzer, tagger: Tagger, corpora: Corpora) -> Table:
    dev = corpora.sentences("dev")
    scored = [row for row in dev if row.label in (*QUESTION_LABELS, "statement")]
    issues = sentences.read_intention_mining(corpora.folder)
    rows = scored + issues
    asks = np.array(
        [row.label in QUESTION_LABELS or row.label.startswith(_SEEKS_INFORMATION) for row in rows]
    )
    marked, in_dev = np.array(["?" in row.text for row in rows]), np.arange(len(rows)) < len(scored)

    def measured(name: str, found: ArrayLike) -> list[Cell]:
        found = np.asarray(found, bool)
        own = precision_recall_fscore_support(asks[in_dev], found[in_dev], average="binary", zero_division=0)
        other = float(f1_score(asks[~in_dev], found[~in_dev])) if issues else None
        return [name, *map(float, own[:3]), float(found[in_dev & asks & ~marked].mean()), other]

    paper = TagOccurrence(tagger)
    shares = np.array([paper.share(row.text) for row in rows])
    rhetorical = found_in(
        analyzer, [row for row in dev if row.label == "rhetorical" and not row.in_opening_post]
    )
    return Table(
        "Finding questions",
        f"Direct and indirect questions against statements, on the {len(scored):,} such model-labelled dev "
        f"sentences of three forums. Of their {len(rhetorical)} rhetorical questions in replies, "
        f"AnswerSift marks {sum(map(bool, rhetorical))}. The last column checks against people's labels: "
        f"the {len(issues):,} sentences of Intention Mining, where only the class of information seeking "
        "counts as a question.",
        ("", "Precision", "Recall", "F1", 'Recall without "?"', "F1, Intention Mining"),
        [
            measured("AnswerSift", list(map(bool, found_in(analyzer, rows)))),
            measured("Question mark", marked),
            measured("5W1H word", [not _WH_WORDS.isdisjoint(words_of(row.text)) for row in rows]),
            *(measured(f"Tag occurrence, {cut}%", shares >= cut / 100) for cut in _SWEEP),
        ],
        3,
    )


def _kinds(analyzer: Analyzer, tagger: Tagger, corpora: Corpora) -> Table:
    texts, categories = category_examples(tagger)
    tags = [tag_text(text, tagger) for _, _, text in read_examples("model-written-categories")]
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    rows: list[list[Cell]] = [
        [
            name,
            len(texts),
            percent(
                cross_val_predict(category_model(), features, categories, cv=folds) == np.array(categories)
            ),
        ]
        for name, features in (
            ("Category, from tags and words", texts),
            ("Category, from tags alone as in the paper", tags),
        )
    ]
    for name, read in (("NF-CATS", sentences.read_nfcats), ("TREC", sentences.read_trec)):
        questions = read(corpora.folder, "test")
        pairs = zip(questions, found_in(analyzer, questions), strict=True)
        rows.append(
            [
                f"Answer wanted, {name} test",
                len(questions),
                percent([bool(found) and found[0]["wants"] == row.label for row, found in pairs]),
            ]
        )
    return Table(
        "Categories and answer kinds",
        "Categories are cross-validated in five folds on the model-written examples, since no public set "
        "has the paper's. The public sets' classes are mapped to our five kinds, and a question that is "
        "not found counts as wrong.",
        ("", "Questions", "Accuracy, %"),
        rows,
    )
