"""The loaded models of one bundle, and the pipeline: text, features, judges, verdict."""

from functools import cache
from pathlib import Path

import msgspec

from answersift.analyzer.budget import affordable_replies, readable_sources, with_affordable_comments
from answersift.features.reader import Checkpoint, PostReader
from answersift.features.thread import SkimmedThread, ThreadFeatures
from answersift.formats.analysis import Analysis, Quality, SimilarityMeasure, Strictness
from answersift.formats.thread import Post, Thread
from answersift.inference.bundle import Bundle
from answersift.judges.questions.judge import QuestionJudge
from answersift.judges.registry import all_judges
from answersift.judges.scores import Scores
from answersift.text.parse import source_of
from answersift.verdict.decide import decide, unjudged
from answersift.verdict.facts import facts_of

_UNREAD_NOTE = "This thread is too long for every reply to be read in full, so the last ones get no badge."
# About the share of good answers among a forum's replies.
_UNREAD_SCORE = 0.4


class Engine:
    def __init__(
        self, bundle: Bundle, categories_file: Path | None = None, similarity: SimilarityMeasure = "encoder"
    ) -> None:
        self._bundle, self.reader = bundle, PostReader(bundle)
        self.questions = QuestionJudge(bundle, self.reader.encoders, categories_file, similarity)
        self._judges = all_judges(bundle, self.questions)
        self._threshold = cache(bundle.threshold)

    def warm_up(self) -> None:
        self.analyze(Thread(Post("q", text="Is it on?"), [Post("a", text="It is.")]), "default", lambda: None)

    def analyze(self, thread: Thread, strictness: Strictness, checkpoint: Checkpoint) -> Analysis:
        thread, comment_warnings = with_affordable_comments(thread)
        sources, warnings = readable_sources(list(map(source_of, thread.posts)))
        skimmed = SkimmedThread(thread, self.reader, sources, checkpoint)
        count = affordable_replies(skimmed, lambda name: self._bundle.encoder(name)[1].cost)
        if unread := thread.replies[count:]:
            thread = msgspec.structs.replace(thread, answers=thread.replies[:count])
            warnings.append(
                f"This thread is very long, so replies after the first {count:,} were not judged."
            )
        features = skimmed.features(thread)
        scores = self.score(features)
        status, best, posts = decide(
            facts_of(features, scores, self._bundle.languages, unread), scores, self._threshold, strictness
        )
        posts += [
            unjudged(
                post.id, Quality(score=_UNREAD_SCORE, label=None, rank=None, reasons=[], note=_UNREAD_NOTE)
            )
            for post in unread
        ]
        analysis = Analysis(
            models=self._bundle.manifest.version,
            language=features.language,
            status=status,
            best=best,
            posts=posts,
            related=scores.related,
        )
        if warnings := warnings + comment_warnings + features.warnings + scores.warnings:
            analysis["warnings"] = warnings
        return analysis

    def score(self, features: ThreadFeatures) -> Scores:
        scores = Scores()
        for judge in self._judges:
            features.checkpoint()
            judge.score(features, scores)
        return scores
