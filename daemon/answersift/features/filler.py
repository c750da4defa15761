"""Recognises English filler: a reply that talks about the question, in its words, and adds nothing."""

from answersift.text.words import topic_words

# Words that could stand under any question.
_EMPTY = topic_words(
    """topic subject matter question issue problem many much lot several various different variety range
    people everyone users programmers developers folks others common often frequently widely popular classic
    big complex broad interesting great good bad important essential crucial vital useful worth know knowing
    understand aware consider discuss debate wonder ask asked face encounter experience aspects factors
    reasons causes ways approaches solutions things opinions depends possible really indeed certainly
    definitely something whether frustrating challenging tricky affect mind carefully research""".split()  # noqa: SIM905
)
_FEWEST_EMPTY, _FEWEST_REPEATED, _EMPTY_FOR_A_NEW_WORD = 3, 2, 3


def is_filler(topic: frozenset[str], asked: frozenset[str]) -> bool:
    """Both are content words: the reply's, and the question's."""
    empty = len((topic & _EMPTY) - asked)
    return (
        empty >= _FEWEST_EMPTY
        and len(topic & asked) >= _FEWEST_REPEATED
        and _EMPTY_FOR_A_NEW_WORD * len(topic - asked - _EMPTY) <= empty
    )
