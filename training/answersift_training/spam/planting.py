"""Plants lone posts in real threads, and dresses them as spammers do, honest ones too."""

import html
import random
import re
import string
from collections import Counter
from collections.abc import Sequence

import msgspec

from answersift.formats.thread import Post, Thread
from answersift.text.document import Link
from answersift.text.parse import Source, parse, source_of
from answersift.text.segments import sentences_of
from answersift_training.corpora.labelled import LabelledThread
from answersift_training.corpora.spam import LonePost

GENERATED, BURIED = "generated", "buried"
PLANTED_ID = "planted"
# Sources unlike forum replies, and the many copies of a few templates, would crowd out the rest.
_MOST_OF_A_CLASS = {"sms": 200, "youtube": 300, "github_issues": 60, "site only": 500}
_KEY_ROWS = ("asdfghjkl", "qwertyuiop", "asdfsdfg", "zxcvbnm", "hjkhgjfd", string.ascii_lowercase)
_BOLD = {ord(letter): 0x1D41A + index for index, letter in enumerate(string.ascii_lowercase)}
_CYRILLIC = str.maketrans("aeopc", "аеорс")
_LEAD_INS = (
    "",
    "",
    "Thanks for sharing.",
    "Same here.",
    "Good point.",
    "Hope this helps.",
    "Try restarting first.",
)
_FEWEST_SPAM_WORDS, _LONG_ANSWER_WORDS = 10, 140


def planted(host: Thread, post: LonePost, chooser: random.Random, copies: int = 1) -> Thread:
    """Under the post's own question, where it has one. The first copy has the id PLANTED_ID."""
    if post.question:
        host = Thread(Post("q", text=post.question, author="asker"))
    replies = list(host.replies)
    for copy in range(copies):
        markup, text = (post.source.content, None) if post.source.is_html else (None, post.source.content)
        reply = Post(PLANTED_ID + "+" * copy, markup, text, author=f"planted author {copy}")
        replies.insert(chooser.randint(0, len(replies)), reply)
    return msgspec.structs.replace(host, answers=replies)


def teaching_posts(
    posts: Sequence[LonePost], answers: Sequence[Post], chooser: random.Random
) -> list[LonePost]:
    """The posts that are fair to learn from, and variants of them. `answers` are real and honest."""
    counts: Counter[tuple[str, bool]] = Counter()
    kept, links = [], []
    for post in chooser.sample(posts, len(posts)):
        document, group = parse(post.source), post.origin
        if post.is_spam and not document.links:
            if post.site.startswith("http"):
                group, site = "site only", html.escape(post.site)
                post = post._replace(
                    source=Source(f'{post.source.content} <a href="{site}">{site}</a>', True)
                )
            elif len(document.words) < _FEWEST_SPAM_WORDS and not post.kind:
                continue  # It was refused for something that its text does not show.
        counts[group, post.is_spam] += 1
        if counts[group, post.is_spam] <= _MOST_OF_A_CLASS.get(group, len(posts)):
            kept.append(post)
            links += [link for link in document.links[:1] if post.is_spam and link.anchor.isascii()]
    variants = [_wrapped(post, chooser) for post in chooser.sample(kept, len(kept) // 6)]
    variants += [_gibberish(chooser) for _ in range(len(kept) // 80)]
    adverts = [post for post in kept if post.is_spam and post.kind]
    variants += [_disguised(post, chooser) for post in chooser.sample(adverts, len(adverts) // 12)]
    pairs = zip(answers[: len(kept) // 16], links, strict=False)
    return kept + variants + [_with_link(answer, link, chooser) for answer, link in pairs]


def dropped_links(
    items: Sequence[LabelledThread], adverts: Sequence[LonePost], chooser: random.Random
) -> list[LonePost]:
    """Real answers under their own questions, each with an advert's worded link dropped in."""
    links = [
        link for post in adverts if post.is_spam for link in parse(post.source).links if " " in link.anchor
    ]
    answers = [
        (item.thread, post)
        for item in items
        for post in item.thread.replies
        if post.accepted or item.good.get(post.id) == 1
    ]
    return [
        _with_link(answer, link, chooser)._replace(question=_question_of(thread))
        for (thread, answer), link in zip(chooser.sample(answers, len(answers)), links * 3, strict=False)
    ]


def buried_plugs(
    items: Sequence[LabelledThread], adverts: Sequence[LonePost], chooser: random.Random
) -> list[LonePost]:
    """Long real answers with a short advert in the middle, which the encoder reads only as a lure."""
    plugs = [
        p.source.content
        for p in adverts
        if p.is_spam and "http" in p.source.content and len(p.source.content) < 220
    ]
    posts: list[LonePost] = []
    for item in chooser.sample(items, len(items)):
        longest = max(item.thread.replies, key=lambda post: len(source_of(post).content))
        sentences = [each.text for each in sentences_of(parse(source_of(longest)))]
        if len(" ".join(sentences).split()) > _LONG_ANSWER_WORDS and len(posts) < len(plugs):
            sentences.insert(len(sentences) * 3 // 4, f"\n\n{plugs[len(posts)]}\n\n")
            posts.append(
                LonePost(BURIED, Source(" ".join(sentences), False), True, question=_question_of(item.thread))
            )
    return posts


def _question_of(thread: Thread) -> str:
    return f"{thread.title} {parse(source_of(thread.question)).prose[:300]}"


def _with_link(answer: Post, link: Link, chooser: random.Random) -> LonePost:
    sentences = [
        html.escape(each.text) for each in sentences_of(parse(source_of(answer)))[: chooser.randint(1, 4)]
    ]
    anchor = html.escape(chooser.choice([link.anchor or link.url] * 5 + ["."]))
    sentences.insert(chooser.randint(1, 4), f'<a href="{html.escape(link.url)}">{anchor}</a>')
    return LonePost(GENERATED, Source(" ".join(sentences), True), True)


def _wrapped(post: LonePost, chooser: random.Random) -> LonePost:
    document = parse(post.source)
    text = " ".join(block.text for block in document.blocks)
    text = " ".join([text, *(link.url for link in document.links[:3] if link.url not in text)])
    lead = chooser.choice(_LEAD_INS)
    forms = (
        f"> {text}\n\n{lead}",
        f"{lead or 'Hi'}\n--\n{text}",
        f"// {text}",
        f"{lead}\n```\n{text}\n```",
        f"`{text}`",
    )
    return post._replace(source=Source(chooser.choice(forms), False))


def _gibberish(chooser: random.Random) -> LonePost:
    keys = chooser.choice(_KEY_ROWS)

    def mash(longest: int) -> str:
        return "".join(chooser.choices(keys, k=chooser.randint(3, longest)))

    if chooser.random() < 0.6:
        text = " ".join(mash(chooser.choice((8, 16, 40))) for _ in range(chooser.randint(3, 12)))
    else:
        text = (mash(7) + chooser.choice(("", " "))) * chooser.randint(7, 25)
    return LonePost(GENERATED, Source(text, False), True)


def _disguised(post: LonePost, chooser: random.Random) -> LonePost:
    def disguise(word: re.Match[str]) -> str:
        if chooser.random() < 0.6:
            return word[0]
        return (word[0].translate(_BOLD), word[0].translate(_CYRILLIC), "\u200b".join(word[0]))[style]

    style = chooser.randrange(3)
    return post._replace(source=Source(re.sub(r"(?<!\S)\w+(?!\S)", disguise, post.source.content), False))
