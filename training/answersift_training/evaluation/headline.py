"""The few figures that head the model card and the README, each beside the strongest baseline."""

from collections.abc import Sequence

from answersift_training.evaluation.table import Table

# The measure, its table and row, our column, and the baseline's name with its column or its own row.
_MEASURES: tuple[tuple[str, str, str, str, tuple[tuple[str, str, str], ...]], ...] = (
    (
        "The best reply, on a forum never trained on, %",
        "What a thread found out",
        "`best` right, %",
        "AnswerSift",
        (("", "", "Rules"),),
    ),
    (
        "Solved threads, precision / recall",
        "What a thread found out",
        "`solved`, P / R",
        "AnswerSift",
        (("keywords", "", "Rules"),),
    ),
    (
        "Answers that worked, precision / recall",
        "What a thread found out",
        "`worked`, P / R",
        "AnswerSift",
        (("keywords", "", "Rules"),),
    ),
    (
        "Warnings on Stack Overflow answers, precision / recall",
        "Warnings on Stack Overflow answers",
        "Any warning",
        "AnswerSift",
        (("keywords", "", "Keywords in comments"),),
    ),
    (
        "Ranking answers, MAP on SemEval-2016 test",
        "SemEval-2016 Task 3 A",
        "AnswerSift, test",
        "MAP",
        (("the competition's winner", "KeLP, the winning run, test", "MAP"),),
    ),
    (
        "Top-voted reply first with votes hidden, all sites, %",
        "The top-voted reply ranked first",
        "All",
        "AnswerSift",
        (("the first reply", "", "First"), ("shallow features", "", "Shallow")),
    ),
    (
        "Real spam hidden, all sources never trained on, %",
        "Spam from sources never trained on",
        "All real spam",
        "Hidden, %",
        (("the rule of Ojokoh et al.", "", "Hidden by the rule, %"),),
    ),
    (
        "The same, hidden or cautioned, %",
        "Spam from sources never trained on",
        "All real spam",
        "Hidden or cautioned, %",
        (),
    ),
    (
        "Honest replies hidden, all sites, %",
        "Honest replies hidden",
        "All",
        "Hidden, %",
        (("the same rule", "", "Hidden by the rule, %"),),
    ),
    (
        "Finding questions, F1 on people's labels",
        "Finding questions",
        "AnswerSift",
        "F1, Intention Mining",
        (("a question mark", "Question mark", "F1, Intention Mining"),),
    ),
)


def headline_table(results: Sequence[Table]) -> Table:
    tables = {table.title: table for table in results}
    rows = []
    for measure, title, row, column, baselines in _MEASURES:
        others = [
            (tables[title].cell(own_row or row, own_column), name) for name, own_row, own_column in baselines
        ]
        strongest = (
            max(others, key=lambda other: float(other[0])) if len(others) > 1 else next(iter(others), ())
        )
        if ours := tables[title].cell(row, column):
            rows.append([measure, ours, ", ".join(filter(None, strongest))])
    return Table(
        "Headline results",
        "The first four use model-labelled threads.",
        ("Measure", "AnswerSift", "Strongest baseline"),
        rows,
    )
