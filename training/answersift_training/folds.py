"""Which training threads each stage may see, so that the later models learn from honest encoder outputs."""

from answersift_training.corpora.labelled import LabelledThread
from answersift_training.corpora.sentences import SummarisedAnswer

_FOLDS = 20
_FIRST_OF_TEACHER, _FIRST_OF_STUDENTS = 1, 5
# That forum has no unlabelled threads, so the students need more of its labelled ones.
_FIRST_OF_SEMEVAL = 3
SENTENCE_FOLDS = 6


def teaches_teacher(item: LabelledThread) -> bool:
    """A few threads are kept from every network, so that the teacher can be compared with its students."""
    return item.fold(_FOLDS) >= _FIRST_OF_TEACHER


def teaches_students(item: LabelledThread) -> bool:
    """The students, which ship, never see the other threads' text. Those train the later models."""
    return item.fold(_FOLDS) >= (_FIRST_OF_SEMEVAL if item.site == "semeval" else _FIRST_OF_STUDENTS)


def summary_teaches_students(answer: SummarisedAnswer) -> bool:
    return answer.thread % _FOLDS >= _FIRST_OF_STUDENTS
