"""Time the extension in Chromium, with the real daemon, on saved pages.

    ANSWERSIFT_DATA=... python -m benchmarks.page [--runs N]

The pages' own scripts are blocked, and each page arrives at once, which leaves the extension no time to load
beforehand. Each run changes every post, so that the daemon is warm but its cache never helps.
"""

import argparse
import base64
import itertools
import json
import lzma
import math
import os
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import BrowserContext, Page
from selectolax.lexbor import LexborHTMLParser

from tests.support.browsers import EXTENSION, HTML, chromium, saved_html, saved_pages
from tests.support.daemon import DaemonProcess, pair_chromium

Event = dict[str, Any]

ANSWERS = 30
IN_VIEW = 5
LONG_THREADS = {"count": 100, "replies": 20}
HEADERS = {"Content-Type": HTML, "Content-Security-Policy": "script-src 'none'"}
# The posts in view are drawn first, in one task.
STOPWATCH = """
document.addEventListener("DOMContentLoaded", () => {
  const ready = performance.now();
  window.times = {};
  new MutationObserver(() => {
    times.last = performance.now() - ready;
    if (!times.first && document.querySelector("[data-answersift]")) times.first = times.last;
  }).observe(document.body, { childList: true, subtree: true });
});
"""
runs = itertools.count()


def saved(name: str) -> Event:
    return next(entry for entry in saved_pages() if name in entry["file"])


def thirty_answers() -> str:
    """A real Stack Overflow page, filled up with real answers from another."""
    page = LexborHTMLParser(saved_html(saved("stackoverflow.com-21553327")))
    own = page.css("#answers .answer")
    others = LexborHTMLParser(saved_html(saved("askubuntu.com-7809"))).css("#answers .answer")
    for answer in others[: ANSWERS - len(own)]:
        own[-1].insert_after(answer)
    return page.html or ""


def unseen(html: str, bodies: str) -> str:
    page = LexborHTMLParser(html)
    for body in page.css(bodies):
        body.insert_child(f" Edit {next(runs)}.")
    return page.html or ""


@contextmanager
def tab_serving(browser: BrowserContext, html: str) -> Iterator[Page]:
    """Intercepts the document alone: Playwright's routes would delay the extension's own files."""
    with browser.new_page() as page:
        devtools = browser.new_cdp_session(page)
        response = {
            "responseCode": 200,
            "responseHeaders": [{"name": name, "value": value} for name, value in HEADERS.items()],
            "body": base64.b64encode(html.encode()).decode(),
        }
        devtools.on(
            "Fetch.requestPaused",
            lambda paused: devtools.send(
                "Fetch.fulfillRequest", {"requestId": paused["requestId"], **response}
            ),
        )
        devtools.send("Fetch.enable", {"patterns": [{"resourceType": "Document"}]})
        yield page


@contextmanager
def traced(page: Page) -> Iterator[list[Event]]:
    """The list fills with the events of the page's main thread when the block ends."""
    browser = page.context.browser
    assert browser
    events: list[Event] = []
    browser.start_tracing(
        page=page,
        categories=["devtools.timeline", "disabled-by-default-devtools.timeline", "v8", "v8.execute"],
    )
    yield events
    trace = json.loads(browser.stop_tracing())["traceEvents"]
    start = next(event for event in trace if detail(event, "url").endswith("joined/start.min.js"))
    events += [e for e in trace if (e["pid"], e["tid"]) == (start["pid"], start["tid"]) and "dur" in e]


def holds(outer: Event, inner: Event) -> bool:
    return bool(outer["ts"] <= inner["ts"] <= outer["ts"] + outer["dur"])


def detail(event: Event, name: str) -> str:
    return str(event.get("args", {}).get("data", {}).get(name, ""))


def is_ours(event: Event, ready: float) -> bool:
    """Playwright runs scripts too, and while the page is parsed the browser starts images from microtasks."""
    if event["name"] in ("EvaluateScript", "FunctionCall"):
        return detail(event, "url").startswith("chrome-extension:")
    if event["name"] == "RunMicrotasks":
        return bool(event["ts"] >= ready)
    return event["name"] in ("v8.compileModule", "v8.evaluateModule")


def our_scripts(events: list[Event]) -> list[Event]:
    """The outermost only, so that no time counts twice."""
    parsed = min(event["ts"] for event in events if detail(event, "type") == "DOMContentLoaded")
    # Only the session works in microtasks. The first check is over when its callback returns.
    loaded = min((event["ts"] for event in events if event["name"] == "v8.evaluateModule"), default=math.inf)
    ready = max(parsed, loaded)
    scripts: list[Event] = []
    for event in sorted(events, key=lambda event: (event["ts"], -event["dur"])):
        if is_ours(event, ready) and not (scripts and holds(scripts[-1], event)):
            scripts.append(event)
    return scripts


def longest_task(events: list[Event]) -> float:
    """The most processor time that our scripts took in one task, with any layout that they forced."""
    scripts = our_scripts(events)
    tasks = [event for event in events if event["name"] == "RunTask"]
    return max(processor_time([script for script in scripts if holds(task, script)]) for task in tasks)


def processor_time(events: list[Event]) -> float:
    return float(sum(event.get("tdur", 0) for event in events) / 1000)


def time_thread(page: Page, url: str, last_post: str) -> dict[str, float]:
    """Milliseconds from DOMContentLoaded until the posts in view, and until all posts, are drawn."""
    page.add_init_script(STOPWATCH)
    page.goto(url, wait_until="commit")
    page.wait_for_function(last_post, polling=500)
    page.wait_for_timeout(500)
    return dict(page.evaluate("times"))


def measure_thirty_answers(browser: BrowserContext) -> dict[str, float]:
    with tab_serving(browser, unseen(thirty_answers(), ".js-post-body")) as page:
        url = saved("stackoverflow.com-21553327")["url"] + "#answers"
        done = f"() => document.querySelectorAll('[data-answersift]').length > {ANSWERS}"
        times = time_thread(page, url, done)
    return {"30 answers: badges in view": times["first"], "30 answers: all badges": times["last"]}


def measure_hacker_news(browser: BrowserContext) -> dict[str, float]:
    entry = saved("news.ycombinator.com-39232976")
    with tab_serving(browser, unseen(saved_html(entry), ".commtext")) as page, traced(page) as events:
        done = "() => [...CSS.highlights.values()].some(({ size }) => size > 50)"
        times = time_thread(page, entry["url"], done)
    return {
        "567 comments: posts in view": times["first"],
        "567 comments: all posts": times["last"],
        "567 comments: our longest task": longest_task(events),
    }


def measure_no_thread(browser: BrowserContext) -> dict[str, float]:
    work = []
    for entry in saved_pages():
        if entry["posts"] == 0:
            with tab_serving(browser, saved_html(entry)) as page, traced(page) as events:
                # The page's own address, under a domain that the manifest covers.
                address = urlsplit(entry["url"])
                page.goto(address._replace(netloc=f"{address.netloc}.stackexchange.com").geturl())
                page.wait_for_timeout(700)
            work.append(processor_time(our_scripts(events)))
    return {"no thread: our work, median page": statistics.median(work), "no thread: worst page": max(work)}


def shown_at_first(post: Event) -> set[str]:
    """What extension/content/preview.js lets through from the first, partial analysis."""
    label = (post["quality"] or {}).get("label")
    verdicts = {
        "folded": post["spam"]["hidden"],
        "caution": post["spam"]["caution"],
        "aside": label == "aside",
    }
    return {name for name, holds in verdicts.items() if holds}


def report_changed_labels(daemon: DaemonProcess) -> None:
    """How often something shown for the first replies is taken back when the whole thread is judged."""
    path = Path(os.environ["ANSWERSIFT_DATA"]) / "threads" / "discourse-monday.jsonl.xz"
    changed = []
    with lzma.open(path) as lines:
        threads = (t for t in map(json.loads, lines) if len(t["answers"]) > LONG_THREADS["replies"])
        for thread in itertools.islice(threads, LONG_THREADS["count"]):
            first = daemon.analyze({**thread, "answers": thread["answers"][:IN_VIEW]})["posts"][1:]
            whole = daemon.analyze(thread)["posts"][1:]
            changed += [
                bool(shown_at_first(a) - shown_at_first(b)) for a, b in zip(first, whole, strict=False)
            ]
    print(f"\nLabels taken back after a first, partial analysis: {sum(changed)} of {len(changed)} replies")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--runs", type=int, default=5, help="how many runs each median is taken from")
    count = parser.parse_args().runs
    if not saved_pages():
        parser.error("Set ANSWERSIFT_DATA to the corpora folder.")
    with tempfile.TemporaryDirectory() as home, DaemonProcess(home) as daemon, chromium(EXTENSION) as browser:
        pair_chromium(browser, daemon)
        measure_thirty_answers(browser)
        print(f"| Measure | Median of {count} runs (ms) | Range |\n|---|--:|--:|")
        for measure in (measure_thirty_answers, measure_hacker_news, measure_no_thread):
            results = [measure(browser) for _ in range(count)]
            for name in results[0]:
                values = [result[name] for result in results]
                print(
                    f"| {name} | {statistics.median(values):.1f} | {min(values):.1f} to {max(values):.1f} |",
                    flush=True,
                )
        report_changed_labels(daemon)


if __name__ == "__main__":
    main()
