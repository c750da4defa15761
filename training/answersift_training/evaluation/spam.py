"""How much spam is stopped, and how many honest posts are hidden or cautioned."""

import random
from collections.abc import Sequence

from answersift import Analyzer
from answersift.features.spam_measures import RULES_FOR_SPAM, Lexicon, load_lexicon, measures_of
from answersift.formats.analysis import Spam
from answersift.formats.thread import Thread
from answersift.inference.bundle import Bundle
from answersift.text.parse import Source, parse, source_of
from answersift_training.corpora.catalogue import HELD_OUT_FORUM, HELD_OUT_SITES, Corpora
from answersift_training.corpora.spam import (
    BLOGS,
    INDONESIAN,
    RUSSIAN,
    STACK_EXCHANGE,
    LonePost,
    read_spam_sources,
    written_replies,
)
from answersift_training.corpora.stackexchange import FAMOUS
from answersift_training.evaluation.judged import Judged, analyse_all
from answersift_training.evaluation.table import Cell, Table
from answersift_training.metrics import percent
from answersift_training.spam.planting import PLANTED_ID, planted

_GROUPS = {
    "Stack Exchange, sites never trained on": HELD_OUT_SITES,
    "Stack Overflow": ("stackoverflow", FAMOUS),
    "Qatar Living (SemEval test)": ("semeval",),
    "SAP forum, never trained on": (HELD_OUT_FORUM,),
    "Reddit, never trained on": ("reddit",),
}
_HOSTS, _LONGEST_HOST, _MOST_OF_A_CLASS = 30, 5, 500
_RECENT = 2021


def honest_table(bundle: Bundle, judged: Sequence[Judged]) -> Table:
    lexicon = load_lexicon(bundle)
    verdicts = [
        (
            each.item.site,
            reply["spam"]["hidden"],
            bool(reply["spam"]["caution"]),
            _breaks_rule(source_of(post), lexicon),
        )
        for each in judged
        for post, reply in zip(each.item.thread.replies, each.replies, strict=True)
    ]
    rows: list[list[Cell]] = []
    for name, sites in {"All": [site for own in _GROUPS.values() for site in own], **_GROUPS}.items():
        if own := [verdict for verdict in verdicts if verdict[0] in sites]:
            _, hidden, cautioned, ruled = zip(*own, strict=True)
            rows.append([name, len(hidden), sum(hidden), percent(hidden), percent(cautioned), percent(ruled)])
    return Table(
        "Honest replies hidden",
        "Threads never trained on, with votes, marks, reputation and rank hidden. Every reply counts as "
        "honest, though these sites hold a little real spam. The rule is two of the five measures of Ojokoh "
        "et al.",
        ("", "Replies", "Hidden", "Hidden, %", "Cautioned, %", "Hidden by the rule, %"),
        rows,
        3,
    )


def held_out_posts(corpora: Corpora) -> dict[str, list[LonePost]]:
    real = [post for post in read_spam_sources(corpora.folder) if post.split == "test"]
    written = written_replies("model-written-held-out-scams")

    def of(origin: str, *, spam: bool) -> list[LonePost]:
        own = [post for post in real if post.origin == origin and post.is_spam == spam]
        return random.Random(0).sample(own, min(len(own), _MOST_OF_A_CLASS))

    return {
        "Link spam of 2021 on, from three other blogs": [
            p for p in real if p.origin == BLOGS and p.is_spam and p.year >= _RECENT and parse(p.source).links
        ],
        "Stack Exchange spam and abuse of 2016": of(STACK_EXCHANGE, spam=True),
        "Russian chat spam": of(RUSSIAN, spam=True),
        "Indonesian gambling spam": of(INDONESIAN, spam=True),
        "On-topic scams, model-written": [post for post in written if post.is_spam],
        "Dangerous advice, model-written": [post for post in written if post.danger],
        "Honest: hard look-alikes, model-written": [
            post for post in written if not (post.is_spam or post.danger)
        ],
        "Honest: Russian chat": of(RUSSIAN, spam=False),
        "Honest: Indonesian comments": of(INDONESIAN, spam=False),
    }


def verdicts_on(analyzer: Analyzer, posts: Sequence[LonePost], hosts: Sequence[Thread]) -> list[Spam]:
    chooser = random.Random(0)
    threads = [planted(hosts[n * len(hosts) // len(posts)], post, chooser) for n, post in enumerate(posts)]
    return [
        post["spam"]
        for analysis in analyse_all(analyzer, threads, "planted posts")
        for post in analysis["posts"]
        if post["id"] == PLANTED_ID
    ]


def planted_table(analyzer: Analyzer, bundle: Bundle, corpora: Corpora) -> Table:
    hosts = [
        i.blind()
        for i in corpora.sites_test
        if i.site == HELD_OUT_FORUM and len(i.thread.replies) <= _LONGEST_HOST
    ]
    hosts, lexicon = random.Random(0).sample(hosts, _HOSTS), load_lexicon(bundle)
    groups = {name: posts for name, posts in held_out_posts(corpora).items() if posts}
    results = {
        name: [
            (spam["hidden"], spam["hidden"] or bool(spam["caution"]), _breaks_rule(post.source, lexicon))
            for post, spam in zip(posts, verdicts_on(analyzer, posts, hosts), strict=True)
        ]
        for name, posts in groups.items()
    }
    pooled = [
        row
        for name, own in results.items()
        if groups[name][0].is_spam and not groups[name][0].question
        for row in own
    ]
    return Table(
        "Spam from sources never trained on",
        "Real posts are planted in threads of the SAP forum. Blog spam that links to a site which training "
        "spam links to is left out. The model-written posts stand under their own questions, and were "
        "written apart from those that train, by another instance of the same model, which chose its own "
        "kinds; a third of the scams are of trained kinds.",
        ("", "Posts", "Hidden, %", "Hidden or cautioned, %", "Hidden by the rule, %"),
        [
            [name, len(own), *map(percent, zip(*own, strict=True))]
            for name, own in {"All real spam": pooled, **results}.items()
            if own
        ],
    )


def _breaks_rule(source: Source, lexicon: Lexicon) -> bool:
    return measures_of(parse(source), lexicon).rules_fired >= RULES_FOR_SPAM
