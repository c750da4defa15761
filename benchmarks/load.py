"""The daemon under load: many clients at once must get no error and the same results as one alone.

    python -m benchmarks.load [--clients 32] [--seconds 60]

It also times a repeated thread, a small request beside a huge one, and the idle daemon's CPU use.
The threads are generated from a fixed seed, so it needs no corpora.
"""

import argparse
import http.client
import itertools
import json
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

from answersift import Analyzer
from answersift.server.protocol import HOST
from tests.support.daemon import PATIENCE, DaemonProcess

SENTENCES = [
    "How long should the {} rest before I bake it?",
    "Keep the {} somewhere warm, and it will double in about {} minutes.",
    "I tried the same {} last week and it came out flat.",
    "Thanks, the {} worked for me.",
    "I would like to know whether the {} can be frozen for {} days.",
    "Weigh the {} instead of using cups, because {} grams either way changes the crumb.",
]
SUBJECTS = ["dough", "starter", "flour", "loaf", "poolish", "batter", "rye mix"]
IDLE_SECONDS = 5
REPLAYED = 200


def make_thread(seed: int, replies: int) -> dict[str, Any]:
    """No two seeds share a post, so the cache has never seen a new seed."""
    chance = random.Random(seed)

    def post(number: int) -> dict[str, str]:
        sentences = [
            sentence.format(chance.choice(SUBJECTS), chance.randrange(2, 300))
            for sentence in chance.sample(SENTENCES, 3)
        ]
        return {"id": str(number), "text": " ".join([*sentences, f"That was batch {seed}-{number}."])}

    return {"question": post(0), "answers": [post(number) for number in range(1, replies + 1)]}


class Connection:
    """One client, on a connection that is kept alive."""

    def __init__(self, daemon: DaemonProcess) -> None:
        self._http = http.client.HTTPConnection(HOST, daemon.port, timeout=PATIENCE)
        self._headers = {"Authorization": f"Bearer {daemon.token}"}

    def close(self) -> None:
        self._http.close()

    def analyze(self, thread: dict[str, Any]) -> tuple[float, bytes]:
        """The milliseconds taken, and the analysis. Raises for any other answer."""
        body = json.dumps(thread).encode()
        start = time.perf_counter()
        self._http.request("POST", "/v1/analyze", body, self._headers)
        response = self._http.getresponse()
        answer = response.read()
        if response.status != 200:
            raise RuntimeError(f"{response.status} {answer.decode()}")
        return 1000 * (time.perf_counter() - start), answer


def spread(milliseconds: list[float]) -> str:
    return f"median {statistics.median(milliseconds):.1f} ms, slowest {max(milliseconds):.1f} ms"


def crowd(daemon: DaemonProcess, clients: int, seconds: float) -> int:
    """Each client alternates new threads with ones that the others send too. Returns the mismatches."""
    seeds = itertools.count(1000)
    deadline = time.monotonic() + seconds

    def client(number: int) -> list[tuple[int, float, bytes]]:
        chance = random.Random(number)
        results = []
        with closing(Connection(daemon)) as connection:
            while time.monotonic() < deadline:
                for seed in (next(seeds), chance.randrange(20)):
                    results.append((seed, *connection.analyze(make_thread(seed, 10))))
        return results

    with ThreadPoolExecutor(clients) as pool:
        results = list(itertools.chain.from_iterable(pool.map(client, range(clients))))
    print(f"{clients} clients: {len(results):,} requests, no error, {spread([r[1] for r in results])}")

    # A second Analyzer, because the daemon's own would repeat its cache.
    alone = Analyzer()
    sample = random.Random(0).sample(results, min(REPLAYED, len(results)))
    differing = sum(json.loads(answer) != alone.analyze(make_thread(seed, 10)) for seed, _, answer in sample)
    print(f"Against a fresh Analyzer with one caller: {differing} of {len(sample)} sampled results differ")
    return differing


def latencies(daemon: DaemonProcess) -> None:
    seeds = itertools.count(10**9)

    def small_requests(go_on: Callable[[int], bool]) -> list[float]:
        times: list[float] = []
        while not times or go_on(len(times)):
            times.append(small.analyze(make_thread(next(seeds), 10))[0])
        return times

    with closing(Connection(daemon)) as small, closing(Connection(daemon)) as huge:
        seen = make_thread(0, 10)
        small.analyze(seen)
        print(f"Ten replies seen before: {spread([small.analyze(seen)[0] for _ in range(200)])}")
        print(f"Ten new replies: {spread(small_requests(lambda done: done < 20))}")
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(huge.analyze, make_thread(99, 2000))
            beside = small_requests(lambda done: not running.done())
        print(f"The same beside 2,000 new replies, which took {running.result()[0]:.0f} ms: {spread(beside)}")


def idle(pid: int) -> None:
    """Linux only."""

    def cpu_milliseconds() -> float:
        return (
            sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat"))
            / 1e6
        )

    time.sleep(1)
    before = cpu_milliseconds()
    time.sleep(IDLE_SECONDS)
    print(f"Idle for {IDLE_SECONDS} s: {cpu_milliseconds() - before:.1f} ms of CPU")
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    print(f"Memory afterwards: {int(status['VmRSS'].split()[0]) * 1024 / 1e6:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, DaemonProcess(home) as daemon:
        latencies(daemon)
        differing = crowd(daemon, options.clients, options.seconds)
        if sys.platform == "linux":
            idle(daemon.process.pid)
    sys.exit(1 if differing else 0)


if __name__ == "__main__":
    main()
