"""Measure the tray app's memory on a virtual screen, after it has analysed a thread. Linux only.

python -m benchmarks.tray [COMMAND]    such as the built app; by default `answersift desktop`
"""

import re
import sys
import tempfile
from pathlib import Path

from tests.desktop.app import DESKTOP, App, launch
from tests.desktop.screen import open_screen
from tests.support.local_page import THREAD, expect_analysed


def megabytes(app: App, kind: str) -> int:
    """Pss counts once the pages that the app's processes share, and Rss for each of them."""
    summaries = [Path(f"/proc/{process}/smaps_rollup").read_text() for process in app.processes()]
    sizes = re.findall(rf"^{kind}: +(\d+) kB", "".join(summaries), re.MULTILINE)
    return round(sum(map(int, sizes)) * 1024 / 1e6)


def report(app: App, state: str) -> None:
    print(f"| {state} | {len(app.processes())} | {megabytes(app, 'Rss')} | {megabytes(app, 'Pss')} |")


def main() -> None:
    command = [Path(sys.argv[1]).resolve(), *sys.argv[2:]] if sys.argv[1:] else DESKTOP
    with (
        tempfile.TemporaryDirectory() as home,
        open_screen(Path(home), tray=True) as screen,
        launch(screen, Path(home), command) as app,
    ):
        app.paste(THREAD)
        expect_analysed(app.page)
        print("| Window | Processes | Resident (MB) | Proportional (MB) |\n|---|--:|--:|--:|")
        report(app, "Open")
        app.close_window()
        app.wait_until_only_the_tray_runs()
        report(app, "Closed")


if __name__ == "__main__":
    main()
