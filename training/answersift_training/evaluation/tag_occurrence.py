"""The question test of Ojokoh et al. (2017), on tags alone. The share is our reconstruction."""

from difflib import SequenceMatcher

from answersift.formats.category_file import NO_CATEGORY
from answersift.judges.questions.tagger import Tagger
from answersift.judges.questions.wording import tokens_of
from answersift_training.corpora.labelled import read_examples
from answersift_training.questions.train import category_model


def tag_text(sentence: str, tagger: Tagger) -> str:
    """Without punctuation, as in the paper's Table 5."""
    return " ".join(tag for tag in tagger.tags(tokens_of(sentence)) if tag[0].isalpha())


class TagOccurrence:
    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger
        rows = read_examples("model-written-categories")
        self._examples = [
            (category, tag_text(text, tagger)) for category, _, text in rows if category != NO_CATEGORY
        ]
        categories, tags = zip(*self._examples, strict=True)
        self._model = category_model().fit(tags, categories)

    def share(self, sentence: str) -> float:
        """Naive Bayes picks a category. This is the best share of an example's tags that occur in order."""
        tags = tag_text(sentence, self._tagger)
        chosen = self._model.predict([tags])[0]
        patterns = (example.split() for category, example in self._examples if category == chosen)
        return max(
            sum(block.size for block in SequenceMatcher(None, pattern, tags.split()).get_matching_blocks())
            / len(pattern)
            for pattern in patterns
        )
