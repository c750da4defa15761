"""How much spam is caught, and how many honest posts are hidden."""

import random
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from answersift import Analyzer
from answersift.inference.bundle import Bundle
from answersift.spam.measures import RULES_FOR_SPAM, Lexicon, load_lexicon, measures_of
from answersift.text.parse import Source, parse, source_of
from answersift_training.corpora.catalogue import HELD_OUT_SITES, SUPPORT_SITES, Corpora
from answersift_training.corpora.spam import LonePost, read_spam_sources
from answersift_training.corpora.stackexchange import FAMOUS
from answersift_training.draft import Draft
from answersift_training.evaluation.judged import Judged, analyse_all
from answersift_training.evaluation.table import Cell, Table
from answersift_training.metrics import percent
from answersift_training.spam.dataset import SpamData
from answersift_training.spam.planting import PLANTED_ID, planted
from answersift_training.spam.train import train_spam

_GROUPS = {
    "Stack Exchange, sites never trained on": HELD_OUT_SITES,
    "Stack Overflow": ("stackoverflow", FAMOUS),
    "Qatar Living (SemEval test)": ("semeval",),
    "Support forums": SUPPORT_SITES,
    "Discourse": ("discourse",),
    "Reddit": ("reddit",),
}
_HOSTS, _MOST_OF_A_CLASS = 60, 500


def honest_table(bundle: Bundle, judged: Sequence[Judged]) -> Table:
    lexicon = load_lexicon(bundle)
    rows: list[list[Cell]] = []
    for name, sites in _GROUPS.items():
        entries = [entry for entry in judged if entry.item.site in sites]
        hidden = [reply["spam"]["hidden"] for entry in entries for reply in entry.replies]
        ruled = [
            _breaks_rule(source_of(post), lexicon) for entry in entries for post in entry.item.thread.replies
        ]
        rows.append([name, len(hidden), sum(hidden), percent(hidden), percent(ruled)])
    return Table(
        "Honest replies hidden",
        "Threads never trained on, with votes, marks, reputation and rank hidden. Every reply counts as "
        "honest, though these sites hold a little real spam.",
        ("", "Replies", "Hidden", "Hidden, %", "Five-measure rule, %"),
        rows,
        2,
    )


def left_out_table(bundle: Bundle, corpora: Corpora, data: SpamData, seed: int) -> Table:
    lexicon, chooser = load_lexicon(bundle), random.Random(seed)
    hosts = [
        item.blind()
        for item in chooser.sample([i for i in corpora.sites_test if i.site in HELD_OUT_SITES], _HOSTS)
    ]
    lone = [post for post in read_spam_sources(corpora.folder) if post.is_whole]
    rows: list[list[Cell]] = []
    with TemporaryDirectory() as temporary:
        draft = Draft(shutil.copytree(bundle.folder, Path(temporary, "bundle")))
        for origin in dict.fromkeys(post.origin for post in lone):
            train_spam(data.where(data.origin != origin), draft, seed)
            analyzer = Analyzer(draft.save().folder)
            row: list[Cell] = [origin]
            for is_spam in (True, False):
                posts = _sample(
                    [post for post in lone if post.origin == origin and post.is_spam == is_spam], chooser
                )
                threads = [planted(chooser.choice(hosts), post.source, chooser) for post in posts]
                analyses = analyse_all(analyzer, threads, origin)
                hidden = [
                    post["spam"]["hidden"]
                    for analysis in analyses
                    for post in analysis
                    if post["id"] == PLANTED_ID
                ]
                ruled = [_breaks_rule(post.source, lexicon) for post in posts]
                row += [len(posts), percent(hidden), percent(ruled)] if posts else [0, None, None]
            rows.append(row)
    return Table(
        "Spam, each source left out in turn",
        "The spam models are trained again without the source, whose posts are then planted in Stack "
        "Exchange threads never trained on. A source's other posts are off topic there too, and Stack "
        "Exchange's all fooled a spam filter, so they are far harder than a page's replies.",
        ("", "Spam", "Caught, %", "By the rule, %", "Other posts", "Hidden, %", "By the rule, %"),
        rows,
    )


def _sample(posts: list[LonePost], chooser: random.Random) -> list[LonePost]:
    return chooser.sample(posts, min(len(posts), _MOST_OF_A_CLASS))


def _breaks_rule(source: Source, lexicon: Lexicon) -> bool:
    return measures_of(parse(source), lexicon).rules_fired >= RULES_FOR_SPAM
