"""Time AnswerSift beside the stock PyTorch reranker, on real threads that no cache has seen.

    ANSWERSIFT_DATA=... python -m benchmarks.speed [PART ...]

The parts are peer, languages, sizes, growth, largest, places, start, memory, page and load: by default, all.
`peer` needs PEER_PYTHON to name a Python with torch and transformers, and `page` needs Chromium.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from answersift import Analyzer
from answersift.features.reader import PostReader
from answersift.features.thread import SkimmedThread
from answersift.formats.thread import MAX_POSTS, read_thread
from answersift.inference.bundle import SHIPPED, Bundle
from answersift.server.memory import RELEASE_SECONDS
from answersift.text.parse import parse, source_of
from answersift_training.corpora.catalogue import HELD_OUT_SITES, Corpora
from answersift_training.corpora.labelled import LabelledThread, read_examples
from answersift_training.corpora.outcomes import written_threads
from answersift_training.corpora.stackexchange import FAMOUS
from answersift_training.evaluation.table import Cell, Table
from benchmarks.load import Connection
from tests.support.daemon import DaemonProcess

Thread = dict[str, Any]

PEER_THREADS = 40
SIZES = (1, 10, 100, 1_000, 2_000, 4_998)
MEMORY_THREADS = 20_000
LATE_PLACE = 1_050


def milliseconds(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return 1000 * (time.perf_counter() - start)


def plain(item: LabelledThread) -> Thread:
    thread: Thread = msgspec.to_builtins(item.thread)
    return thread


def run_command(thread: Thread) -> None:
    command = [sys.executable, "-m", "answersift", "analyze", "--json", "-"]
    subprocess.run(command, input=json.dumps(thread).encode(), check=True, stdout=subprocess.DEVNULL)


@contextmanager
def warm_daemon(sample: Thread) -> Iterator[DaemonProcess]:
    with tempfile.TemporaryDirectory() as home, DaemonProcess(home) as daemon:
        daemon.analyze(sample)
        yield daemon


def peer_milliseconds(threads: list[Thread]) -> float:
    """The peer gets plain text for free. transformers needs an older tokenizers, so it has its own Python."""
    pairs = []
    for thread in threads:
        documents = (parse(source_of(post)) for post in read_thread(thread).posts)
        question, *answers = (" ".join(block.text for block in document.blocks) for document in documents)
        pairs.append([f"{thread.get('title', '')} {question}", answers])
    command = [os.environ["PEER_PYTHON"], str(Path(__file__).with_name("peer.py"))]
    return float(
        subprocess.run(command, input=json.dumps(pairs), text=True, check=True, stdout=subprocess.PIPE).stdout
    )


def peer(corpora: Corpora) -> Table:
    long = [
        i
        for i in corpora.sites_test
        if i.site in (*HELD_OUT_SITES, "stackoverflow") and len(i.thread.replies) >= 8
    ]
    commented = [i for i in corpora.sites_test if i.site == FAMOUS and 8 <= len(i.thread.replies) <= 15]
    groups = {
        "Forum, ten answers": list(map(plain, corpora.semeval_test)),
        "Stack Exchange, eight or more": [msgspec.to_builtins(item.blind()) for item in long],
        "Stack Overflow, eight or more, with comments": list(map(plain, commented)),
    }
    analyzer, warm_ups = Analyzer(), list(map(plain, [*corpora.semeval_dev[:10], *corpora.sites_train[:3]]))
    # Loading a model is timed on neither side, and a few English threads hold a foreign reply.
    warm_ups.append(plain(next(item for item in written_threads() if item.language == "de")))
    rows: list[list[Cell]] = []
    with warm_daemon(warm_ups[0]) as daemon:
        connection = Connection(daemon)
        for thread in warm_ups:
            analyzer.analyze(thread)
            connection.analyze(thread)
        for name, own in groups.items():
            threads = random.Random(0).sample(own, min(PEER_THREADS, len(own)))
            theirs = peer_milliseconds(threads)
            api, http, again = (
                statistics.mean(milliseconds(call, thread) for thread in threads)
                for call in (analyzer.analyze, connection.analyze, connection.analyze)
            )
            rows.append(
                [
                    name,
                    len(threads),
                    theirs,
                    api,
                    f"{theirs / api:.1f}×",
                    http,
                    f"{theirs / http:.1f}×",
                    again,
                ]
            )
    header = ("", "Threads", "Peer", "Python", "Faster", "HTTP", "Faster", "HTTP, seen before")
    return Table("Against the peer", "Mean milliseconds a thread.", header, rows)


def languages(corpora: Corpora) -> Table:
    """The same model-written posts in each language."""
    rows = [texts for role, *texts in read_examples("model-written-parallel") if role in ("reply", "asker")]
    analyzer, times = Analyzer(), []
    for posts in zip(*rows, strict=True):
        threads = [
            {
                "question": {"id": "q", "text": posts[at]},
                "answers": [
                    {"id": str(n), "text": " ".join(posts[at + n : at + n + 2])} for n in range(1, 11)
                ],
            }
            for at in range(0, len(posts) - 12, 12)
        ]
        times.append(statistics.median(milliseconds(analyzer.analyze, thread) for thread in threads))
    names = ("en", "de", "es", "fr", "pt", "ru", "zh", "ja")
    return Table("By language", "Median milliseconds in Python, for ten answers.", names, [times])


def pooled_threads(corpora: Corpora) -> Callable[[int], Thread]:
    """No corpus has a thread of 2,000 replies, so real Reddit replies are pooled. None is used twice."""
    replies = iter([post for item in corpora.reddit for post in plain(item)["answers"]])
    openings = map(plain, corpora.reddit)
    return lambda size: next(openings) | {"answers": [next(replies) for _ in range(size)]}


def sizes(corpora: Corpora) -> Table:
    thread_of, analyzer = pooled_threads(corpora), Analyzer()
    analyzer.analyze(sample := thread_of(100))
    rows: list[list[Cell]] = []
    with warm_daemon(sample) as daemon:
        connection = Connection(daemon)
        for size in SIZES:
            times = []
            for _ in range(5 if size <= 100 else 1):
                thread = thread_of(size + 1)
                before = thread | {"answers": thread["answers"][:-1]}
                fresh = [
                    milliseconds(call, before) for call in (analyzer.analyze, connection.analyze, run_command)
                ]
                times.append(
                    [
                        *fresh,
                        milliseconds(connection.analyze, before),
                        milliseconds(connection.analyze, thread),
                    ]
                )
            rows.append([size, *map(statistics.median, zip(*times, strict=True))])
    header = (
        "Replies",
        "Python",
        "HTTP",
        "Command, with its start",
        "HTTP, seen before",
        "HTTP, one reply added",
    )
    return Table("By size", "Median milliseconds, on pooled Reddit replies.", header, rows)


def growth(corpora: Corpora) -> Table:
    texts = (post["text"] for item in corpora.reddit for post in plain(item)["answers"])
    questions = (
        item.thread.title or "" for item in corpora.sites_train if (item.thread.title or "").endswith("?")
    )
    shapes: dict[str, Callable[[int], list[str]]] = {
        "Posts": lambda scale: [next(texts) for _ in range(80 * scale)],
        "Questions in a post": lambda scale: [" ".join(next(questions) for _ in range(100 * scale))],
        "Text in a post": lambda scale: ["\n\n".join(next(texts) for _ in range(80 * scale))],
    }
    analyzer = Analyzer()

    def timed(posts: list[str]) -> float:
        answers = [{"id": str(number), "text": text} for number, text in enumerate(posts)]
        return milliseconds(
            analyzer.analyze, {"question": {"id": "q", "text": "Any advice?"}, "answers": answers}
        )

    timed(shapes["Posts"](5))
    rows: list[list[Cell]] = []
    for name, make in shapes.items():
        small, large = statistics.mean(timed(make(1)) for _ in range(5)), timed(make(10))
        rows.append([name, small, large, f"{large / small:.1f}×"])
    return Table(
        "Ten times the input", "Milliseconds in Python.", ("Ten times the", "Before", "After", "Ratio"), rows
    )


def largest(corpora: Corpora) -> Table:
    posts = [texts for role, *texts in read_examples("model-written-parallel") if role == "reply"]
    shapes: dict[str, Callable[[int], str]] = {
        "Short English": lambda n: posts[n % len(posts)][0],
        "Long English": lambda n: " ".join(posts[(n + step) % len(posts)][0] for step in range(25)),
        "Long Chinese": lambda n: "".join(posts[(n + step) % len(posts)][6] for step in range(25)),
        "Twenty questions each": lambda n: " ".join(
            f"Can anyone tell me about part {n} and {m}?" for m in range(20)
        ),
        "Links and quotes": lambda n: (
            f"> {posts[n % len(posts)][0]}\n\nIt worked, see https://site{n}.net/fix or call 020 7946 {n:04}"
        ),
    }
    rows: list[list[Cell]] = []
    for name, make in shapes.items():
        answers = [{"id": str(n), "text": f"{make(n)} {n}"} for n in range(MAX_POSTS - 1)]
        begun = time.process_time()
        analysis = Analyzer().analyze({"question": {"id": "q", "text": "Any advice?"}, "answers": answers})
        rows.append(
            [name, time.process_time() - begun, sum(post["type"] is not None for post in analysis["posts"])]
        )
    return Table(
        "At the limit", "5,000 posts in Python.", ("Replies", "Processor seconds", "Replies judged"), rows
    )


def places(corpora: Corpora) -> Table:
    """Undated, so that a reply's place is the one that it is given."""

    def replies(items: Iterable[LabelledThread]) -> list[Thread]:
        posts = (post for item in items for post in item.thread.replies)
        return [{"id": post.id, "text": post.text, "author": post.author} for post in posts]

    others, analyzer = replies(corpora.reddit)[:LATE_PLACE], Analyzer()
    forum = [item for item in corpora.sites_test if item.outcome]
    changed: list[bool] = []
    for item in [*forum[:PEER_THREADS], *corpora.semeval_test[:PEER_THREADS]]:
        own, opening = replies([item]), msgspec.to_builtins(item.blind())
        first = analyzer.analyze(opening | {"answers": own + others})["posts"][1 : len(own) + 1]
        late = analyzer.analyze(opening | {"answers": others + own})["posts"][-len(own) :]
        changed += (a["quality"]["label"] != b["quality"]["label"] for a, b in zip(first, late, strict=True))
    method = f"Real threads' replies, before and after {LATE_PLACE:,} others."
    return Table("A reply's place", method, ("Replies", "Labels that differ"), [[len(changed), sum(changed)]])


def start(corpora: Corpora) -> Table:
    def until_first_answer(thread: Thread) -> float:
        begun = time.perf_counter()
        with warm_daemon(thread):
            return 1000 * (time.perf_counter() - begun)

    threads = list(map(plain, corpora.semeval_test[:5]))
    rows: list[list[Cell]] = [
        [
            "`answersift analyze`, until it exits",
            statistics.median(milliseconds(run_command, t) for t in threads),
        ],
        ["`answersift serve`, until its first answer", statistics.median(map(until_first_answer, threads))],
    ]
    return Table("From the start of the process", "Median milliseconds, for ten answers.", ("", "Time"), rows)


def resident_megabytes(daemon: DaemonProcess) -> float:
    status = Path(f"/proc/{daemon.process.pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) * 1024 / 1e6


def memory(corpora: Corpora) -> Table:
    items = [
        item
        for item in corpora.sites_train + corpora.sites_test + corpora.semeval_train
        if len(item.thread.replies) <= 12
    ]
    reader = PostReader(Bundle(SHIPPED))
    english = (
        i
        for i in random.Random(0).sample(items, len(items))
        if set(SkimmedThread(i.thread, reader).encoders) == {"english"}
    )
    threads = list(map(plain, islice(english, MEMORY_THREADS)))
    rows: list[list[Cell]] = []
    with warm_daemon(threads[0]) as daemon:
        connection = Connection(daemon)
        for done, thread in enumerate(threads, 1):
            connection.analyze(thread)
            if done == 1 or done % (MEMORY_THREADS // 4) == 0:
                busy = resident_megabytes(daemon)
                time.sleep(2 * RELEASE_SECONDS)
                rows.append([done, busy, resident_megabytes(daemon)])
    header = ("Different English threads", "At once", "At rest")
    return Table("The daemon's memory", "Resident megabytes, on Linux.", header, rows)


PARTS: dict[str, Callable[[Corpora], Table]] = {
    part.__name__: part for part in (peer, languages, sizes, growth, largest, places, start, memory)
}
OWN_COMMANDS = ("page", "load")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART")
    names, corpora = parser.parse_args().parts or [*PARTS, *OWN_COMMANDS], Corpora()
    if unknown := set(names) - {*PARTS, *OWN_COMMANDS}:
        parser.error(f"no such part: {', '.join(unknown)}")
    for name in names:
        if name in PARTS:
            print(PARTS[name](corpora).markdown(), flush=True)
        else:
            subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)


if __name__ == "__main__":
    main()
