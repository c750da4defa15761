"""Measure how well and how fast the readers find the posts on the saved pages, in Chromium.

    ANSWERSIFT_DATA=... python -m benchmarks.readers [--runs N]

Each timing is the first reading in a new tab, before the engine has optimised the readers' code.
"""

import argparse
import statistics
from collections.abc import Iterable

from tests.readers.disguises import FORUM_URL, NEUTRAL_URL, read_disguised, read_moved_non_threads
from tests.readers.driver import Readers, running_readers
from tests.readers.scoring import (
    annotated_forums,
    miscounted,
    post_f1,
    saved_non_threads,
    saved_page,
    saved_threads,
)
from tests.support.browsers import saved_html, saved_pages

TIMED_THREADS = {
    "Stack Exchange, 22 posts": "askubuntu.com-7809",
    "Hacker News, 567 posts": "news.ycombinator.com-39232976",
    "Generic reader, 10 posts": "gamefaqs.gamespot.com",
}
# A message can arrive only between two tasks, so the longest wait for one is the longest task.
TIME_READING = """async () => {
  const { nextTask } = await import("/extension/reader/next-task.js");
  await new Promise(requestIdleCallback);
  const start = performance.now();
  let [end, longest] = [0, 0];
  reader.readPageInSlices(document).then(() => { end = performance.now(); });
  for (let last = start; ; await nextTask()) {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
    if (end) return [end - start, longest];
  }
}"""
TIME_QUICK_CHECK = """async () => {
  await new Promise(requestIdleCallback);
  const start = performance.now();
  const passes = reader.mayHoldThread(document);
  const checked = performance.now();
  if (passes) reader.readThread(document);
  return [checked - start, performance.now() - start];
}"""


def report_accuracy(readers: Readers) -> None:
    forums, threads, others = list(annotated_forums()), saved_threads(), saved_non_threads()
    print(f"| Readers | Post F1, {len(forums)} WEB-FORUM-52 pages | Right count | Null on non-threads |")
    print("|---|--:|--:|--:|")
    misses = []
    for name, read in (("All", readers.thread), ("Generic alone", readers.generic_thread)):
        wrong, mistaken = miscounted(read, threads), miscounted(read, others)
        right = f"{len(threads) - len(wrong)} of {len(threads)} ({1 - len(wrong) / len(threads):.0%})"
        null = f"{len(others) - len(mistaken)} of {len(others)}"
        print(f"| {name} | {post_f1(read, forums):.3f} | {right} | {null} |", flush=True)
        misses += [f"{name}: {file}: {count} posts" for file, count in (wrong | mistaken).items()]
    print("", *misses, "", sep="\n")


def report_harder_pages(readers: Readers) -> None:
    rows = {
        "Threads, at a forum's address": read_disguised(readers, "none", FORUM_URL),
        "Threads, at an address that says nothing": read_disguised(readers, "none", NEUTRAL_URL),
        "Threads turned into search results": read_disguised(readers, "results", FORUM_URL),
        "Threads turned into comments on an article": read_disguised(readers, "article", FORUM_URL),
        "Non-threads, at three misleading addresses": read_moved_non_threads(readers),
    }
    print("| Altered pages | Read as a thread |\n|---|--:|")
    for label, pages in rows.items():
        print(f"| {label} | {sum(pages.values())} of {len(pages)} |")
    print()


def median_times(readers: Readers, name: str, script: str, runs: int) -> list[float]:
    """The median of each of the times that `script` returns."""
    entry = saved_page(name)
    results = []
    for _ in range(runs):
        with readers.open(entry["url"], saved_html(entry)) as tab:
            results.append(tab.evaluate(script))
    return [statistics.median(times) for times in zip(*results, strict=True)]


def print_row(name: str, times: Iterable[float]) -> None:
    print(f"| {name} | {' | '.join(f'{time:.1f}' for time in times)} |", flush=True)


def report_speed(readers: Readers, runs: int) -> None:
    print("| Thread | Reading (ms) | Longest task (ms) |\n|---|--:|--:|")
    for label, name in TIMED_THREADS.items():
        print_row(label, median_times(readers, name, TIME_READING, runs))
    print("\n| No thread | Quick check (ms) | With any reading that follows (ms) |\n|---|--:|--:|")
    pages = [median_times(readers, entry["file"], TIME_QUICK_CHECK, runs) for entry in saved_non_threads()]
    for label, summarise in (("Median page", statistics.median), ("Worst page", max)):
        print_row(label, map(summarise, zip(*pages, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--runs", type=int, default=5, help="how many runs each median is taken from")
    runs = parser.parse_args().runs
    if runs < 1:
        parser.error("--runs must be at least 1.")
    if not saved_pages():
        parser.error("Set ANSWERSIFT_DATA to the corpora folder.")
    with running_readers() as readers:
        report_accuracy(readers)
        report_harder_pages(readers)
        report_speed(readers, runs)


if __name__ == "__main__":
    main()
