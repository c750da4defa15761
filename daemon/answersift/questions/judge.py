"""Lists the questions of each post, and links the related ones."""

from answersift.evidence import Evidence
from answersift.formats.analysis import Question, Related, SimilarityMeasure
from answersift.inference.bundle import Bundle
from answersift.questions.found import Found
from answersift.questions.own_categories import OwnCategories
from answersift.questions.related import related_questions
from answersift.questions.wordnet import WordNetMeasure
from answersift.reading import Reading
from answersift.text.language import ENGLISH


class QuestionJudge:
    def __init__(self, bundle: Bundle, similarity: SimilarityMeasure) -> None:
        self.wordnet = WordNetMeasure() if similarity == "wordnet" else None
        self._related_from = bundle.threshold(f"related_{similarity}")

    def judge(self, evidence: Evidence, own: OwnCategories) -> tuple[list[list[Question]], list[Related]]:
        """The title's questions come first among the opening post's."""
        title, question, replies = evidence.reading
        in_title, *found = (_questions_of(part, evidence.language) for part in (title, question, *replies))
        found[0] = in_title + found[0]
        questions = [[_reported(each, own) for each in post] for post in found]
        for entry in questions[0][: len(in_title)]:
            entry["in_title"] = True
        posts = [(post.id, each) for post, each in zip(evidence.thread.posts, found, strict=True)]
        return questions, related_questions(posts, self._related_from, self.wordnet)


def _questions_of(reading: Reading, thread_language: str | None) -> list[Found]:
    return reading.questions if (reading.language or thread_language) in (ENGLISH, None) else reading.marked


def _reported(found: Found, own: OwnCategories) -> Question:
    return {
        "text": found.sentence.text,
        "kind": found.kind,
        "category": own.category_of(found),
        "wants": found.wants,
        "score": round(found.score, 4),
    }
