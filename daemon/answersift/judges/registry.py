"""The judges, in the order in which they run."""

from answersift.inference.bundle import Bundle
from answersift.judges.answers.judge import AnswerJudge
from answersift.judges.outcomes.judge import OutcomeJudge
from answersift.judges.quality.judge import QualityJudge
from answersift.judges.questions.judge import QuestionJudge
from answersift.judges.scores import Judge
from answersift.judges.spam.judge import SpamJudge


def all_judges(bundle: Bundle, questions: QuestionJudge) -> list[Judge]:
    return [OutcomeJudge(bundle), QualityJudge(bundle), SpamJudge(bundle), AnswerJudge(bundle), questions]
