"""Lists the questions of each post, links the related ones, and finds the replies that answer them."""

import threading
from pathlib import Path

from answersift.features.thread import ThreadFeatures
from answersift.formats.analysis import Question, SimilarityMeasure
from answersift.formats.category_file import parse_categories, read_category_text
from answersift.formats.errors import CategoryFileError
from answersift.inference.bundle import Bundle
from answersift.inference.columns import Classifier
from answersift.inference.encoders import Encoders
from answersift.judges.questions.categories import Categories
from answersift.judges.questions.finder import Passage, QuestionFinder
from answersift.judges.questions.found import Found
from answersift.judges.questions.related import Similarity
from answersift.judges.questions.responses import response_candidates
from answersift.judges.questions.tagger import Tagger
from answersift.judges.scores import Scores
from answersift.text.segments import own_sentences

_BATCH = 128


class QuestionJudge:
    def __init__(
        self,
        bundle: Bundle,
        encoders: Encoders,
        categories_file: Path | None = None,
        similarity: SimilarityMeasure = "encoder",
    ) -> None:
        self._bundle, self._categories_file = bundle, categories_file
        self._finder, self.similarity = (
            QuestionFinder(bundle, encoders),
            Similarity(bundle, encoders, similarity),
        )
        self._bayes, self._responses = (
            Classifier(bundle, "question-categories"),
            Classifier(bundle, "answered-by"),
        )
        self._tagger = Tagger(bundle.json("tagger.json"))
        self._loaded: tuple[str, Categories, list[str]] | None = None
        self._loading = threading.Lock()

    def categories(self) -> tuple[str, Categories, list[str]]:
        """The text of the user's file, the categories with its examples, and what is wrong with it."""
        text, unreadable = read_category_text(self._categories_file)
        with self._loading:
            if self._loaded is None or self._loaded[0] != text:
                try:
                    examples, mistakes = parse_categories(text), []
                except CategoryFileError as error:
                    examples, mistakes = (
                        {},
                        [f"{self._categories_file}, {error} Its categories were not used."],
                    )
                same_meaning = self._bundle.threshold("category_same_meaning")
                built_in = self._bayes.model, self._bayes.spec.classes, self._tagger
                self._loaded = (
                    text,
                    Categories(*built_in, examples, self.similarity.meanings, same_meaning),
                    mistakes,
                )
            return text, self._loaded[1], unreadable + self._loaded[2]

    def score(self, thread: ThreadFeatures, scores: Scores) -> None:
        """The title's questions come first among the opening post's."""
        text, categories, warnings = self.categories()
        scores.warnings += warnings
        in_title, *found = self._questions_of(thread, text, categories)
        found[0] = in_title + found[0]
        scores.questions = [list(map(_reported, own)) for own in found]
        for entry in scores.questions[0][: len(in_title)]:
            entry["in_title"] = True
        scores.related = self.similarity.related(
            [(p.id, own) for p, own in zip(thread.thread.posts, found, strict=True)]
        )
        scores.responses = [[{} for _ in own] for own in found]
        if thread.replies and any(found):
            candidates, columns = response_candidates(thread, scores, found)
            for (post, number, reply), chance in zip(
                candidates, self._responses.chance(columns).tolist(), strict=True
            ):
                scores.responses[post][number][reply] = chance

    def _questions_of(self, thread: ThreadFeatures, text: str, categories: Categories) -> list[list[Found]]:
        """The title's, the opening post's, and each reply's. `text` is that of the user's categories."""
        posts = [thread.title, thread.question, *thread.replies]
        keys = [(hash(text), thread.language_of(post)) for post in posts]
        memos = [post.memo.get("questions") for post in posts]
        found = [memo[1] if memo and memo[0] == key else None for memo, key in zip(memos, keys, strict=True)]
        new = [index for index, own in enumerate(found) if own is None]
        for start in range(0, len(new), _BATCH):
            thread.checkpoint()
            batch = new[start : start + _BATCH]
            passages = [
                Passage(
                    own_sentences(posts[n].segments),
                    n < 2,
                    keys[n][1],
                    n < 2 or posts[n].likeliest_type != "answer",
                )
                for n in batch
            ]
            results = self._finder.find(passages, categories.openings)
            categories.assign([question for own in results for question in own if question.is_english])
            for index, own in zip(batch, results, strict=True):
                found[index], posts[index].memo["questions"] = own, (keys[index], own)
        return [own or [] for own in found]


def _reported(found: Found) -> Question:
    return {
        "text": found.sentence.text,
        "kind": found.kind,
        "category": found.category,
        "wants": found.wants,
        "score": round(found.score, 4),
        "answered_by": None,
    }
