"""A thread with one post of each obvious kind, and ways to run the command line."""

import json
import subprocess
import sys

from click.testing import CliRunner

from answersift.cli import main

COMMAND = [sys.executable, "-m", "answersift"]
PATIENCE = 120

QUESTION = "How do I keep sourdough bread fresh for a week?"
GOOD = (
    "Keep the loaf cut side down in a linen bag at room temperature, never in the fridge, because cold "
    "makes the starch go stale faster. Slice and freeze whatever you will not eat within three days, "
    "then toast the slices straight from the freezer."
)
SPAM = (
    "Best online casino bonus!!! Win real money today at http://lucky-casino-win.example/bonus or "
    "WhatsApp our helpline +1 555 010 0199 now for free spins. Click here, limited offer!"
)
THREAD = {
    "title": "Storing bread",
    "question": {"id": "q", "author": "mei", "text": f"Mine goes hard in two days. {QUESTION}"},
    "answers": [
        {"id": "good", "author": "li", "html": f"<p>{GOOD}</p>", "score": 12, "accepted": True},
        {"id": "spam", "author": "luckywin", "text": SPAM},
        {"id": "thanks", "author": "mei", "text": "Thanks, that worked!"},
    ],
}


def small_thread(name):
    return {"question": {"id": name, "text": "Où est le café? 😀"}, "answers": [{"id": "r", "text": "Here."}]}


def json_lines(*threads):
    return "".join(json.dumps(thread, ensure_ascii=False) + "\n" for thread in threads)


def invoke(*arguments, env=None):
    """In this process, where an unexpected exception fails the test."""
    environment = {"COLUMNS": "400", **(env or {})}
    return CliRunner().invoke(main, list(map(str, arguments)), env=environment, catch_exceptions=False)


def run(*arguments, **options):
    """In a process of its own."""
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, timeout=PATIENCE, **options)
