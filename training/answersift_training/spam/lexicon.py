"""Counts the words, trigrams and link hosts of honest posts."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from answersift.text.parse import parse, source_of
from answersift.text.words import trigram_hashes
from answersift_training.corpora.labelled import LabelledThread, read_examples
from answersift_training.draft import Draft

POPULAR_WORDS = 500
_THREADS_FOR_A_FAMILIAR_HOST = 5


def train_lexicon(threads: Iterable[LabelledThread], draft: Draft) -> None:
    words: Counter[str] = Counter()
    hosts: Counter[str] = Counter()
    hashes = []
    for item in threads:
        documents = [parse(source_of(post)) for post in item.thread.posts]
        hosts.update({link.host for document in documents for link in document.links})
        for document in documents:
            words.update(document.words)
            hashes.append(trigram_hashes(document.words))
    trigrams, counts = np.unique(np.concatenate(hashes), return_counts=True)
    draft.add_array("trigrams.npy", np.stack([trigrams, counts.astype(np.uint32)])[:, counts > 1].copy())
    familiar = {host for host, count in hosts.items() if count >= _THREADS_FOR_A_FAMILIAR_HOST}
    familiar |= {site for (site,) in read_examples("model-written-familiar-sites")}
    # Reserved for examples, so common in code and no sign of anything.
    familiar -= {"example.com", "example.org", "example.net"}
    popular = [word for word, _ in words.most_common(POPULAR_WORDS)]
    lists = {"popular_words": popular, "familiar_hosts": sorted(familiar), "trigram_total": int(counts.sum())}
    draft.add_json("lexicon.json", lists)
