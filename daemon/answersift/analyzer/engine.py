"""The loaded models of one bundle, and the pipeline that runs a thread through them."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from answersift.evidence import gather
from answersift.formats.analysis import Analysis, PostAnalysis, Quality, SimilarityMeasure, Spam, Strictness
from answersift.formats.thread import Thread
from answersift.inference.arrays import unit_rows
from answersift.inference.bundle import Bundle
from answersift.inference.digest import sentence_tokens
from answersift.inference.encoders import Encoders
from answersift.inference.runtime import Model
from answersift.quality.judge import QualityJudge
from answersift.questions.finder import HEAD_OUTPUTS, QuestionFinder
from answersift.questions.judge import QuestionJudge
from answersift.questions.own_categories import OwnCategories
from answersift.reading import PostReader
from answersift.spam.judge import SpamJudge
from answersift.spam.measures import load_lexicon
from answersift.text.parse import usable

# With its two marks, the length at which the stock model cuts a text.
_COMPARED_TOKENS = 254


class Engine:
    def __init__(self, bundle: Bundle, categories_file: Path | None, similarity: SimilarityMeasure) -> None:
        self._version, self._categories_file = bundle.manifest.version, categories_file
        self._encoders = Encoders(bundle)
        self._finder = QuestionFinder(bundle, self._encoders)
        self._reader = PostReader(self._encoders, load_lexicon(bundle), self._finder)
        self._heads = Model(bundle.path("post-heads.onnx"))
        self._quality, self._spam = QualityJudge(bundle), SpamJudge(bundle)
        self._questions = QuestionJudge(bundle, similarity)
        self._own: OwnCategories | None = None
        self._own_lock = threading.Lock()

    def categories(self, text: str) -> OwnCategories:
        """`text` is what the user's categories file holds now."""
        with self._own_lock:
            if self._own is None or self._own.text != text:
                self._own = OwnCategories(
                    text, self._categories_file, self._finder.categories, self._encoders
                )
            return self._own

    def analyze(
        self, thread: Thread, strictness: Strictness, category_text: str, checkpoint: Callable[[], object]
    ) -> Analysis:
        own = self.categories(category_text)
        evidence = gather(thread, self._reader.stopping_at(checkpoint), self._heads, own.openings)
        checkpoint()
        questions, related = self._questions.judge(evidence, own)
        # The opening post is neither badged nor hidden.
        qualities: list[Quality | None] = [None]
        spam = [Spam(score=0.0, hidden=False, reasons=[])]
        if thread.replies:
            qualities += self._quality.judge(evidence)
            spam += self._spam.judge(evidence, strictness)
        posts = [
            PostAnalysis(id=post.id, quality=quality, spam=verdict, questions=asked)
            for post, quality, verdict, asked in zip(thread.posts, qualities, spam, questions, strict=True)
        ]
        analysis = Analysis(models=self._version, language=evidence.language, posts=posts, related=related)
        _ranked(analysis, thread)
        if warnings := evidence.warnings + own.warnings:
            analysis["warnings"] = warnings
        return analysis

    def similarity(self, a: str, b: str) -> float:
        if not (a.strip() and b.strip()):
            return 0.0
        if self._questions.wordnet:
            return min(self._questions.wordnet(a, b), 1.0)
        tokens = [
            sentence_tokens(self._encoders.tokenizer, usable(text), _COMPARED_TOKENS) for text in (a, b)
        ]
        first, second = (
            unit_rows(row[:-HEAD_OUTPUTS]) for row in self._encoders.start_sentences(tokens).rows()
        )
        return min(max(round(float(first @ second), 6), 0.0), 1.0)


def _ranked(analysis: Any, thread: Thread) -> None:
    """Types and ranks follow from the badges until the outcome models exist."""
    for post in analysis["posts"]:
        quality = post["quality"]
        kind = quality and ("chatter" if quality["label"] == "aside" else "answer")
        post.update(type=kind, evidence=[], gist=None, repeats=None)
        post["spam"]["caution"] = None
        for question in post["questions"]:
            question["answered_by"] = None
        if quality:
            quality["rank"] = None
    answers = [p for p in analysis["posts"] if p["type"] == "answer" and p["quality"]["label"]]
    answers = sorted((p for p in answers if not p["spam"]["hidden"]), key=lambda p: -p["quality"]["score"])
    for rank, post in enumerate(answers, 1):
        post["quality"]["rank"] = rank
    solved = any(post.accepted for post in thread.replies)
    analysis["status"] = "solved" if solved else "answered" if answers else "open"
    analysis["best"] = answers[0]["id"] if answers else None
