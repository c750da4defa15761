"""Each line goes to a post or to the list of what was left out, and an author's line goes to the post."""

import json
import lzma
import random
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from answersift.importing.paste import split_paste
from tests.paste.layouts import COPIES, SITES, copied, one_thread, posts

# Lines that people write, and that look like a part of some site's page.
LOOKALIKES = [
    "display: none;",
    "Try something like this.",
    "It looks like this.",
    "Create an account on their tracker.",
    "You must log in first, or it fails.",
    "Join the conversation on our chat.",
    "Powered by two AA batteries",
    "All times are in milliseconds",
    "Return to “Settings” and save",
    "answered yesterday",
    "asked Mar 4, 2024",
    "li commented on Mar 4, 2024",
    "Posted Mar 4, 2024",
    "Last edited by me, I think",
    "Maths - May 12, 2027\nPhysics - May 14, 2027\nChemistry - May 20, 2027",
    "May 12, 2027\nMay 14, 2027",
    "Maths\nMay 12, 2027\nPhysics\nMay 14, 2027",
    "Related topics",
    "Tags: bread, rye",
    "created",
    "Activity",
    "Add a comment",
    "Sort by: name",
    "3 comments",
    "Run as admin",
    "From: the manual",
    "permalink",
    "Share",
    "Reply",
    "Top",
    "Upvote",
    "--",
    "__________",
    "42",
    "}",
    "Q: Why?\nA: Because.",
]
TEXTS = [
    "How do I fix this?",
    "Shorten the rise.",
    "Buy a machine.",
    "Use more salt.",
    "That worked, thanks.",
]
# What is cut from the start of a line that stays: "Answer by Li (4 votes):", "omar wrote:".
LABEL_WORDS = {"q", "a", "question", "answer", "by", "from", "votes", "wrote", "commented"}
ROWS = sorted({row for text in [*COPIES.values(), *LOOKALIKES, "```"] for row in text.splitlines()})
every_site = pytest.mark.parametrize("site", SITES)


def words(text):
    return Counter(re.findall(r"[^\W\d_]+", text.lower()))


def unaccounted(text):
    """The words of `text` that are neither in its threads nor in a line left out."""
    threads, left_out = split_paste(text)
    rows = text.splitlines()
    assert all(entry["text"].split() == rows[entry["line"] - 1].split() for entry in left_out)
    parts = [
        part for thread in threads for post in posts(thread) for part in [post, *post.get("comments", [])]
    ]
    fields = [part.get(name, "") for part in parts for name in ("text", "author", "created")]
    titles = [thread.get("title", "") for thread in threads]
    found = words("\n".join([*fields, *(entry["text"] for entry in left_out)]))
    # A title counts once, however often the page repeats it.
    return set(words(text) - found) - set(words("\n".join(titles))) - LABEL_WORDS


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.sampled_from(sorted(COPIES)), st.data())
def test_every_word_of_a_mangled_page_is_accounted_for(site, data):
    rows = COPIES[site].splitlines()
    edits = st.tuples(
        st.integers(0, len(rows)), st.integers(0, 6), st.lists(st.sampled_from(ROWS), max_size=3)
    )
    for start, removed, added in data.draw(st.lists(edits, max_size=5)):
        rows[start : start + removed] = added
    assert not unaccounted("\n".join([*rows, "end"]))


@every_site
@pytest.mark.parametrize("to_the_end", [True, False])
def test_a_line_that_looks_like_the_page_stays_in_its_post(site, to_the_end):
    wrong = []
    for line in LOOKALIKES:
        for index in (0, 1, len(TEXTS) - 1):
            texts = list(TEXTS)
            texts[index] += f"\n{line}\nThat is all there is to it."
            found = [post["text"] for post in posts(one_thread(copied(site, texts, to_the_end=to_the_end)))]
            # Where a byline is only a name and a date, such a line may start a post. Its text stays.
            is_byline = site in ("discourse", "github") and "Mar 4, 2024" in line
            if found != texts and not (is_byline and len(found) == len(texts) + 1):
                wrong.append((line, index))
    assert not wrong


@every_site
@pytest.mark.parametrize(
    "text",
    [
        "Run as admin",
        "42",
        "From: the manual\nPage two",
        ".box {\ndisplay: none;\n}",
        "Set it to\n42",
        "Run\ntop",
    ],
)
def test_a_post_keeps_its_first_and_last_line(site, text):
    texts = [TEXTS[0], TEXTS[1], text, *TEXTS[2:]]
    assert [post["text"] for post in posts(one_thread(copied(site, texts)))] == texts


def test_what_is_left_out_is_listed_by_line():
    text = "Is it safe?\n\nli 2 days ago\nYou should cook it.\n\nomar 1 day ago\nYes."
    assert split_paste(text).left_out == [
        {"line": 3, "text": "li 2 days ago"},
        {"line": 6, "text": "omar 1 day ago"},
    ]
    assert split_paste("# Eggs\nQ: Is it safe?\nA (li): Yes.").left_out == []


def real_threads(corpora):
    """300 threads from forums, Reddit and an issue tracker, as the texts of their posts."""
    with lzma.open(corpora / "outcomes" / "threads.jsonl.xz", "rt", encoding="utf-8") as file:
        rows = random.Random(0).sample(list(file), 300)
    for row in rows:
        texts = [
            post.get("text") or LexborHTMLParser(post.get("html") or "").text()
            for post in posts(json.loads(row)["thread"])
        ]
        yield [text.strip() for text in texts if text.strip()]


def test_real_threads_lose_no_word(corpora):
    chance = random.Random(0)
    for number, texts in enumerate(real_threads(corpora)):
        if number % 5 == 0:
            texts[chance.randrange(len(texts))] += f"\n{chance.choice(LOOKALIKES)}\nThat is all."
        text = copied(SITES[number % len(SITES)], texts, to_the_end=chance.random() < 0.5)
        assert not unaccounted(text), number
        kept = "\n".join(post["text"] for post in posts(one_thread(text)))
        assert not words("\n".join(texts)) - words(kept), number
