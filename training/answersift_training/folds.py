"""Which training threads each stage may see, so that the later models learn from honest encoder outputs."""

from answersift_training.corpora.labelled import LabelledThread

_FOLDS = 20
_FIRST_OF_TEACHER, _FIRST_OF_STUDENTS = 3, 9
# That forum has no unlabelled threads, so the students need more of its labelled ones.
_FIRST_OF_SEMEVAL = 5
SENTENCE_FOLDS = 6


def teaches_teacher(item: LabelledThread) -> bool:
    """Some labelled outcomes are kept from every encoder, to set the thresholds."""
    return not (item.outcome or item.samples) or item.fold(_FOLDS) >= _FIRST_OF_TEACHER


def teaches_students(item: LabelledThread) -> bool:
    """The students, which ship, never see the other threads' text. Those train the later models."""
    return item.fold(_FOLDS) >= (_FIRST_OF_SEMEVAL if item.site == "semeval" else _FIRST_OF_STUDENTS)
