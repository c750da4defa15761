"""What the page makes of an analysis. The verdicts are fixed, so that no retraining changes them."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.local_page import GOOD, QUESTION, SPAM, THREAD, WEAK, as_web_page, drop, paste

GIST = "Run `git reset --soft HEAD~1`."
SOLVED = (
    f"Q (mei): {QUESTION}\nA (omar): Delete the folder.\nA (mei): That failed.\n"
    f"A (li, 12 votes): Hi! {GOOD}\n"
    f"A (essays4u): {SPAM}\nA (sam): Same here.\nA (mei): That worked."
)
# A reply's first words: its place in the order, and what else holds of it. Scores run against the order.
VERDICTS = {
    "Hi!": (1, {"gist": GIST, "evidence": [{"kind": "worked", "post": "a6", "text": "That worked."}]}),
    "Revert": (2, {}),
    "Delete": (3, {"evidence": [{"kind": "failed", "post": "a2", "text": "That failed."}]}),
    "Same": (None, {"type": "same-problem"}),
}


def fixed(thread):
    def judge(post):
        text = post.get("text", "")
        order, more = next((v for start, v in VERDICTS.items() if text.startswith(start)), (None, {}))
        return {
            "id": post["id"],
            "type": "answer" if order else "feedback",
            "evidence": [],
            "gist": None,
            "repeats": None,
            "quality": {
                "score": (order or 0) / 4,
                "label": "fair" if order else "aside",
                "rank": order,
                "reasons": [],
            },
            "spam": {"score": 0, "hidden": text == SPAM, "caution": None, "reasons": []},
            "questions": [],
            **more,
        }

    replies = [judge(post) for post in thread["answers"]]
    ranked = sorted(
        (post for post in replies if post["quality"]["rank"]), key=lambda post: post["quality"]["rank"]
    )
    for rank, post in enumerate(ranked, 1):
        post["quality"]["rank"] = rank
    question = {**judge(thread["question"]), "type": None, "quality": None}
    best = ranked[0]["id"] if ranked else None
    return {
        "models": "fixed",
        "language": "en",
        "status": "solved",
        "best": best,
        "posts": [question, *replies],
        "related": [],
    }


@pytest.fixture
def solved(page):
    page.route("**/v1/analyze", lambda route: route.fulfill(json=fixed(route.request.post_data_json)))
    paste(page, SOLVED)
    return page


def copied_markdown(page):
    page.click("#copy")
    expect(page.locator("#copy")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def test_the_ranking_and_the_summary_follow_the_analysis(solved):
    expect(solved.locator("#ranking .author")).to_have_text(["li", "omar"])
    expect(solved.locator("#ranking .preview")).to_have_text([GIST.replace("`", ""), "Delete the folder."])
    expect(solved.locator("#ranking .verdict")).to_have_text(["Best answer", "Worked", "Failed"])
    expect(solved.locator("#results [data-answersift=summary]")).to_contain_text("Solved")
    assert "%" not in solved.inner_text("#output")


def test_a_draft_stands_in_the_ranking_at_the_rank_that_it_is_given(solved):
    solved.fill("#draft", "Revert the commit.")
    expect(solved.locator("#draft-verdict")).to_contain_text("Would rank 2 of 3")
    expect(solved.locator("#ranking .author")).to_have_text(["li", "Your draft", "omar"])
    solved.fill("#draft", SPAM)
    expect(solved.locator("#draft-verdict")).to_contain_text("spam")
    expect(solved.locator("#ranking .author")).to_have_text(["li", "omar"])
    solved.route("**/v1/analyze", lambda route: route.abort())
    solved.fill("#draft", "Revert it.")
    expect(solved.locator("#draft-verdict")).to_contain_text("Not judged")


def test_copied_markdown_has_the_verdicts_and_votes_and_no_spam(solved):
    markdown = copied_markdown(solved)
    assert markdown.startswith(
        "**Solved.** 6 replies read. Best answer by li. Worked for the asker. 1 other has this problem.\n\n"
        "## Ranking\n\n1. li (Best answer, Worked): Run git reset"
    )
    assert f"## Answer 3 by li (12 votes)\n\n**Best answer, Worked.**\n\n> Hi! {GOOD}" in markdown
    assert "- Failed, says mei: “That failed.”" in markdown
    assert "*Folded as spam.*" in markdown
    assert "cheap-essays" not in markdown


def test_copied_markdown_keeps_numbered_lists_and_code(page):
    drop(
        page, "saved.html", as_web_page("</p><ol><li>Reset</li><li>Commit</li></ol><pre>a_b &lt; c</pre><p>")
    )
    assert "> 1.  Reset\n> 2.  Commit\n> \n> ```\n> a_b < c\n> ```" in copied_markdown(page)


def test_markup_in_copied_markdown_stays_text(page):
    paste(
        page, THREAD.replace("omar", "[omar]_<i>").replace(WEAK, "Try <img src=x> or ![this](x), or `<b>`.")
    )
    markdown = copied_markdown(page)
    assert r"## Answer 1 by \[omar\]\_\<i\>" in markdown
    assert r"> Try \<img src=x> or \![this](x), or `<b>`." in markdown


def test_saved_json_is_the_analysis_with_its_thread(page, daemon):
    paste(page, THREAD)
    with page.expect_download() as download:
        page.click("#save")
    saved = json.loads(download.value.path().read_bytes())
    assert saved["thread"]["answers"][1]["text"] == GOOD
    assert saved["posts"] == daemon.analyze(saved["thread"])["posts"]
