"""The real daemon with fixed verdicts in place of the models', and a model-written thread to show them."""

import os
import runpy
import sys
from html import escape

from tests.support.browsers import ROOT
from tests.support.daemon import DaemonProcess

TITLE = "Build fails after upgrading Node"
ASKED = "How do I get it to build again?"
UNANSWERED = "Does this affect Windows as well?"
COMMAND = "npm install --save-dev bundler@5\nnpm run build"
WORKED = "Moving to version 5 fixed it for me!"
OUTDATED = "That flag was removed last year."
FAILED = "Clearing the cache changed nothing."
DISPUTED = "This turns off a security check."
CAUTION = "Gives a phone number for support that is not the maker's"
SPAM = "Buy cheap essays today from the best writing service, guaranteed. Call WhatsApp +1 555 010 0142."

# Name: author, text, and the verdict wherever a post holds that text.
POSTS = {
    "question": ("mei", f"Since the upgrade, every build stops with an OpenSSL error. {ASKED}", {}),
    "metoo1": ("sam", "Same here, since Monday.", {"type": "same-problem"}),
    "metoo2": ("noor", "I get this too.", {"type": "same-problem"}),
    "old": (
        "li",
        "Start Node with the legacy provider flag.",
        {"rank": 4, "said": {"outdated": OUTDATED}},
    ),
    "cache": ("omar", "Clear the cache and install again.", {"rank": 5, "said": {"failed": FAILED}}),
    "tried": ("mei", f"{FAILED} The error is the same.", {"type": "feedback"}),
    "best": (
        "tomasz",
        "Version 4 of the bundler uses a hash that Node has dropped. Version 5 does not.",
        {"rank": 1, "label": "good", "said": {"worked": WORKED}, "code": COMMAND},
    ),
    "thanks": ("mei", f"Thank you. {WORKED}", {"type": "feedback"}),
    "joke": ("dev", "Another day, another build tool.", {"type": "chatter"}),
    "again": ("amara", "Upgrading the bundler is the cure.", {"rank": 3, "repeats": "best"}),
    "pin": ("kofi", "Pin Node to the last release that worked.", {"rank": 2, "label": "good"}),
    "unsafe": ("max", "Turn off strict SSL everywhere.", {"rank": 6, "said": {"disputed": DISPUTED}}),
    "scam": ("helpdesk", "Ring our support desk on 0800 555 0199 for a fix.", {"caution": CAUTION}),
    "spam": ("essays4u", SPAM, {"hidden": True}),
    "windows": ("ivy", UNANSWERED, {"type": "follow-up"}),
    "bot": ("system", "This topic closes after 30 days.", {"type": "bot"}),
}
COMMENTS = {"old": ("ana", OUTDATED), "unsafe": ("jo", DISPUTED)}
QUESTIONS = {ASKED: "best", UNANSWERED: None}
STYLE = """
  :root { color-scheme: light dark; --line: light-dark(#e3e5e8, #33373d) }
  body { max-width: 760px; margin: 0 auto; padding: 0 16px 90vh; font: 15px/1.5 system-ui, sans-serif;
    color: light-dark(#1f2328, #e3e6ea); background: light-dark(#fff, #16181c) }
  h1 { margin: 16px 0 0; font-size: 23px } p { margin: 0 0 6px }
  #question, .answer { padding: 10px 0; border-bottom: 1px solid var(--line) }
  a { color: light-dark(#667, #9aa1ab); font-size: 12px; text-decoration: none }
  .comments ul { margin: 4px 0 0 24px; padding: 0; list-style: none; font-size: 13px }
"""


def post_html(name, author=None, text=None, day=28):
    """In Stack Exchange's markup, whose hosts the manifest covers. `text` is HTML."""
    author, text, verdict = POSTS[name] if text is None else (author, text, {})
    code = f"<pre>{escape(verdict['code'])}</pre>" if "code" in verdict else ""
    comment = ""
    if name in COMMENTS:
        comment = (
            f'<div class="comments"><ul><li id="comment-{day}" class="comment" data-comment-id="{day}">'
            f'<span class="comment-copy">{COMMENTS[name][1]}</span> '
            f'<a class="comment-user" href="/users/1">{COMMENTS[name][0]}</a></li></ul></div>'
        )
    identity = 'data-questionid="7"' if name == "question" else 'class="answer"'
    return (
        f'<div id="{name}" {identity}><div class="js-post-body"><p>{text}</p>{code}</div>'
        f'<div><div class="post-signature"><div class="user-details"><a href="/users/1">{author}</a></div>'
        f'<span class="relativetime" title="2026-03-{day:02} 10:00:00Z"></span></div></div>{comment}</div>'
    )


def page_html(*extra, names=tuple(POSTS)[1:], title=TITLE):
    answers = [post_html(name, day=day) for day, name in enumerate(POSTS, 1) if name in names]
    return (
        f'<!doctype html><html lang="en"><style>{STYLE}</style>'
        f'<div id="question-header"><h1>{title}</h1></div>{post_html("question", day=1)}'
        f'<div id="answers">{"".join([*answers, *extra])}</div>'
    )


def analyze(self, thread, **options):
    posts = [thread["question"], *thread["answers"]]
    everything = [part for post in posts for part in [post, *(post.get("comments") or [])]]

    def holder(text):
        return next((part["id"] for part in everything if text in part.get("html", "")), None)

    def named(name):
        return holder(POSTS[name][1]) if name else None

    def judge(post):
        html = post.get("html", "")
        text, verdict = next(((text, v) for _, text, v in POSTS.values() if text in html), (None, {}))
        kind = verdict.get("type", "answer")
        label = verdict.get("label", "fair" if kind == "answer" else "aside")
        quality = {"score": 0.5, "label": label, "rank": verdict.get("rank"), "reasons": []}
        said = verdict.get("said", {}).items()
        asked = {"kind": "direct", "category": "how", "wants": "how-to", "score": 1}
        return {
            "id": post["id"],
            "type": None if post is posts[0] else kind,
            "evidence": [{"kind": k, "post": holder(s), "text": s} for k, s in said if holder(s)],
            "gist": verdict.get("code", text) if "rank" in verdict else None,
            "gist_is_code": "code" in verdict,
            "repeats": named(verdict.get("repeats")),
            "quality": None if post is posts[0] or "Show and tell" in thread["title"] else quality,
            "spam": {
                "score": 0,
                "hidden": verdict.get("hidden", False),
                "caution": verdict.get("caution"),
                "reasons": ["Promotes a site or a contact"] if verdict.get("hidden") else [],
            },
            "questions": [
                {**asked, "text": question, "answered_by": named(answer)}
                for question, answer in QUESTIONS.items()
                if question in html
            ],
        }

    best = named("best")
    status = "open" if not best else "solved" if holder(WORKED) else "answered"
    verdicts = (
        {"status": None, "best": None}
        if "Show and tell" in thread["title"]
        else {"status": status, "best": best}
    )
    return {"models": "fixed", "language": "en", **verdicts, "posts": list(map(judge, posts)), "related": []}


def fixed_daemon(home):
    process = DaemonProcess(home, env={"PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "daemon")])})
    process.command = [sys.executable, "-m", __name__, "serve", "--port", str(process.port)]
    return process


if __name__ == "__main__":
    from answersift import Analyzer

    Analyzer.analyze = analyze
    runpy.run_module("answersift", run_name="__main__")
