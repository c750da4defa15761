"""The saved pages' right answers, and the measures of a reader against them."""

import gzip
import json
import re
from collections import Counter

from tests.readers.driver import posts_of, text_of
from tests.support.browsers import saved_html, saved_pages

MIN_WORD_F1 = 0.8
# The index gives no count for these. Answers under a "Related" label belong to other questions.
QUORA_COUNTS = {
    "quora/quora.com-was-world-war-ii-really.html.gz": 11,
    "quora/quora.com-do-you-support-pyramid-schemes.html.gz": 2,
}


def saved_page(name):
    (entry,) = (entry for entry in saved_pages() if name in entry["file"])
    return entry


def saved_threads():
    entries = [entry for entry in saved_pages() if entry["posts"] != 0]
    return [entry | {"posts": entry["posts"] or QUORA_COUNTS[entry["file"]]} for entry in entries]


def saved_non_threads():
    return [entry for entry in saved_pages() if entry["posts"] == 0]


def annotated_forums():
    """The WEB-FORUM-52 pages, each with its `url`, `html` and the `texts` of its posts."""
    for entry in saved_pages()[:1]:
        for path in sorted(entry["path"].parents[1].glob("web-forum-52/*.json.gz")):
            page = json.loads(gzip.decompress(path.read_bytes()))
            texts = [post["post_text"]["surface_form"] for post in page["gold_standard_annotation"]]
            yield {"name": path.name, "url": page["url"], "html": page["html"], "texts": texts}


def f1(matched, found, wanted):
    return 2 * matched / (found + wanted) if matched else 0.0


def word_f1(first, second):
    return f1((first & second).total(), first.total(), second.total())


def words(text):
    return Counter(re.findall(r"\w+", text.lower()))


def matched_posts(found, wanted):
    """Pairs of indices of texts that share enough words, one to one and closest first."""
    found_words, wanted_words = list(map(words, found)), list(map(words, wanted))
    scores = [(word_f1(a, b), i, j) for i, a in enumerate(found_words) for j, b in enumerate(wanted_words)]
    pairs = {}
    for score, i, j in sorted(scores, reverse=True):
        if score >= MIN_WORD_F1 and i not in pairs and j not in pairs.values():
            pairs[i] = j
    return list(pairs.items())


def post_f1(read, forums):
    """Over all the posts of the annotated pages, as `read(html, url)` finds them."""
    matched = found = wanted = 0
    for forum in forums:
        texts = [text_of(post) for post in posts_of(read(forum["html"], forum["url"]))]
        matched += len(matched_posts(texts, forum["texts"]))
        found += len(texts)
        wanted += len(forum["texts"])
    return f1(matched, found, wanted)


def miscounted(read, entries):
    """The saved pages on which `read(html, url)` finds the wrong number of posts, with that number."""
    counts = [(entry, len(posts_of(read(saved_html(entry), entry["url"])))) for entry in entries]
    return {
        entry["file"]: f"{count} of {entry['posts']}" for entry, count in counts if count != entry["posts"]
    }
