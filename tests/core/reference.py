"""The shipped bundle's predictions for a few threads. They show when code changes what the models are given.

After training, or after a change that is meant to move them, write them anew and read the difference:

    python -m tests.core.reference
"""

import json
from pathlib import Path

from answersift import Analyzer
from tests.core.languages import WORDINGS
from tests.core.threads import ANSWER, ANSWER_TO_ANOTHER_QUESTION, MIDDLING_ANSWER, SPAM, thread

PATH = Path(__file__).with_suffix(".json")
THREADS = {
    "forum": thread(
        {
            "text": "Which branch is it? Has anyone pulled it?",
            "author": "omar",
            "created": "2026-07-01T09:00",
        },
        {"text": "It is main, and two people have.", "author": "mei", "created": "2026-07-01T09:20"},
        {"text": MIDDLING_ANSWER, "author": "omar", "created": "2026-07-01T10:00"},
        {"text": ANSWER, "author": "li", "created": "2026-07-01T12:00"},
        {"text": "@li That worked, thank you!", "author": "mei", "created": "2026-07-02T08:00"},
        {"text": SPAM, "author": "rescue", "created": "2026-09-14T03:00"},
    ),
    "votes and comments": thread(
        {
            "html": "<p>Run this:</p><pre><code>git revert HEAD\ngit push</code></pre>",
            "score": 31,
            "accepted": True,
            "comments": [{"id": "c1", "text": "Worked for me, thanks.", "author": "mei"}],
        },
        {
            "html": '<p>Use <code>git reset</code>, as <a href="https://li.example/reset">I explain</a>.</p>',
            "score": -2,
            "comments": [{"id": "c2", "text": "This is wrong and dangerous: it destroys shared history."}],
        },
        {"text": ANSWER_TO_ANOTHER_QUESTION, "score": 0},
    ),
    **{language: WORDINGS[language].thread() for language in ("de", "zh")},
}


def predictions(analyzer, name):
    """A flat dictionary for the thread, then one for each reply."""
    analysis = analyzer.analyze(THREADS[name])
    return [{key: analysis[key] for key in ("models", "language", "status", "best")}] + [
        {
            "id": post["id"],
            "type": post["type"],
            "label": post["quality"]["label"],
            "rank": post["quality"]["rank"],
            "quality": round(post["quality"]["score"], 3),
            "spam": round(post["spam"]["score"], 3),
            "hidden": post["spam"]["hidden"],
            "evidence": ", ".join(f"{each['kind']} by {each['post']}" for each in post["evidence"]),
            "gist": post["gist"],
            "questions": len(post["questions"]),
        }
        for post in analysis["posts"][1:]
    ]


if __name__ == "__main__":
    shipped = Analyzer()
    document = json.dumps(
        {name: predictions(shipped, name) for name in THREADS}, ensure_ascii=False, indent=1
    )
    PATH.write_text(f"{document}\n", encoding="utf-8", newline="\n")
