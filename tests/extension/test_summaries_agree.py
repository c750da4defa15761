"""The command line's summary and the overlay's say the same of the same analysis."""

import random

from answersift.cli.summary import Summary
from answersift.formats.thread import read_thread
from answersift.importing.imported import Imported
from tests.extension.overlay_alone import verdict

REPLIES = [f"a{number}" for number in range(6)]
KINDS = ["worked", "worked", "worked", "failed", "outdated", "disputed"]
IN_OVERLAY = """async (cases) => {
  const { badgesOf, summaryOf } = await import("/extension/overlay/verdicts.js");
  return cases.map(([thread, analysis]) => {
    const { headline, best, worked, warnings, sameProblem, approaches } = summaryOf(thread, analysis);
    const visible = analysis.posts.filter(({ spam }) => !spam.hidden);
    return {
      headline: headline.replace("on this page", "in this part"),
      best: best && [best.id, best.words === "Best answer"],
      worked: worked && [worked.words, worked.post],
      warnings: warnings.map(({ kind, about, text, post }) => [kind, about.id, text, post]),
      others: parseInt(sameProblem ?? "0"),
      approaches: approaches.map(({ id, count }) => [id, count]),
      badges: visible.map((post) => badgesOf(post, analysis).map(({ kind }) => kind)),
    };
  });
}"""


def on_command_line(thread, analysis):
    summary = Summary(Imported(read_thread(thread), "answersift"), analysis)
    worked = summary.worked
    return {
        "headline": summary.headline,
        "best": summary.best and [summary.best["id"], summary.is_settled],
        "worked": [f"Worked for {summary.worked_for}", worked[0]["post"]] if worked else None,
        "warnings": [[kind, about, text, by or about] for kind, about, text, by in summary.alerts],
        "others": summary.others_with_problem,
        "approaches": [[group[0]["id"], len(group)] for group in summary.approaches],
        "badges": [summary.badges(post) for post in summary.visible],
    }


def fixed_case(seed):
    pick = random.Random(seed)

    def written(name, **keys):
        return {"id": name, "text": "Text.", "author": pick.choice(["mei", "li", "jo", "ana", None]), **keys}

    def judged(name, rank):
        is_answer = pick.random() < 0.7
        said = [
            {"kind": kind, "post": pick.choice(["q", "comment", *REPLIES]), "text": f"It {kind}."}
            for kind in pick.sample(KINDS, pick.randrange(5) if is_answer else 0)
        ]
        post = verdict(
            name,
            pick.choice(["good", "fair", "poor"] if is_answer else ["aside", None]),
            spam=pick.random() < 0.1,
            caution="A scam" if pick.random() < 0.1 else None,
            type="answer" if is_answer else "same-problem",
            evidence=said,
            repeats=pick.choice([None, None, *REPLIES[: REPLIES.index(name)]]),
        )
        post["quality"]["rank"] = rank if is_answer else None
        return post

    accepted = pick.choice([None, *REPLIES])
    thread = {
        "title": "T",
        "partial": pick.random() < 0.5,
        "question": written("q", comments=[written("comment")]),
        "answers": [written(name, accepted=name == accepted) for name in REPLIES],
    }
    posts = list(map(judged, REPLIES, pick.sample(range(1, 7), 6)))
    best = next((post["id"] for post in posts if post["quality"]["rank"] == 1), None)
    status = pick.choice(["solved", "answered", "open"])
    return [thread, {"status": status, "best": best, "posts": [verdict("q", quality=None), *posts]}]


def test_both_summaries_agree(tab, load):
    load()
    cases = list(map(fixed_case, range(200)))
    for seed, in_overlay in enumerate(tab.evaluate(IN_OVERLAY, cases)):
        assert on_command_line(*cases[seed]) == in_overlay, f"seed {seed}"
