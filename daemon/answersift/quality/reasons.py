"""The plain reasons that a badge can give, and the features behind each."""

from answersift.occlusion import Cause

SMALLEST_MOVE = 0.04


def _with_standing(*names: str) -> tuple[str, ...]:
    return tuple(f"{name}{suffix}" for name in names for suffix in ("", "_rank", "_lead"))


ABOUT_THE_QUESTION = Cause(
    (
        *_with_standing("question_cosine", "question_covered"),
        "off_topic",
        "share_from_question",
        "title_covered",
    ),
    "Addresses the question",
    "Has little to do with the question",
)
READS_WELL = Cause(
    (*_with_standing("good", "standing"), "aside"),
    "Reads like a useful answer",
    "Does not read like a useful answer",
)
ABOUT_RIVALS = (
    Cause(("agreement", "share_in_others"), "In line with other answers", "Unlike the other answers"),
    Cause(
        ("position", "relative_position", "delay", "delay_after_first", "good_before"),
        "Among the first replies",
        "Comes late in the thread",
        inverse=True,
    ),
)
CAUSES = (
    ABOUT_THE_QUESTION,
    *ABOUT_RIVALS,
    READS_WELL,
    Cause(
        (*_with_standing("length", "words", "paragraphs"), "sentences"),
        "Goes into detail",
        "Gives little detail",
    ),
    Cause((*_with_standing("code_length"), "code_blocks", "inline_code"), "Includes code"),
    Cause(_with_standing("links"), "Links to a source"),
    Cause(("by_asker",), "", "Written by the asker", inverse=True),
    Cause(
        ("earlier_posts_by_author", "posts_by_author", "follows_own_post"),
        "",
        "Part of a back-and-forth",
        inverse=True,
    ),
    Cause(("question_marks", "ends_asking"), "", "Asks more than it answers", inverse=True),
)


def as_stray(effects: list[tuple[float, str]]) -> list[tuple[float, str]]:
    """For an answer that the encoder finds off topic: its low opinion is of the topic, not of the writing."""
    merged = (READS_WELL.lowers, ABOUT_THE_QUESTION.lowers)
    move = sum(move for move, reason in effects if reason in merged)
    return [effect for effect in effects if effect[1] not in merged] + [(move, merged[1])] * bool(move)
