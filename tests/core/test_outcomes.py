"""What a thread found out, from its text to the analysis, in cases that no sane model gets wrong."""

import pytest

from tests.core.shapes import assert_well_formed
from tests.core.threads import ANSWER, MIDDLING_ANSWER, last_reply, thread

PRINTER = {
    "title": "Printer shows as offline since the update",
    "question": "My printer has shown as offline since yesterday's Windows update. How do I get it to print?",
}
RESTART = {"text": "Unplug the printer and the router for a minute, then turn both on again.", "author": "li"}
DRIVER = {
    "text": "Remove the printer in Settings, then install the latest driver from the maker's site.",
    "author": "omar",
}
IT_FAILED = "I tried that, but it didn't work."
IT_WORKED = "That fixed it, thank you so much!"
OUTDATED = "This answer is outdated: that method is deprecated and no longer works."


def asker(text, **fields):
    return {"text": text, "author": "mei", **fields}


def analysis_of(analyzer, *replies, **fields):
    given = thread(*replies, **PRINTER | fields)
    analysis = analyzer.analyze(given)
    assert_well_formed(analysis, given)
    return analysis


def evidence_in(analysis):
    return [
        (post["id"], each["kind"], each["post"], each["text"])
        for post in analysis["posts"]
        for each in post["evidence"]
    ]


@pytest.mark.parametrize(
    ("kind", "reply"),
    [
        ("answer", DRIVER),
        ("feedback", asker("Thanks, that worked!")),
        ("same-problem", "I have the same problem. Did anyone find a solution?"),
        ("same-problem", "Same here, my printer has been offline since the update too."),
        ("same-problem", {"text": "+1, same issue for me.", "score": 40}),
        ("request", "Which printer model is it? Can you post a screenshot of the error?"),
        ("follow-up", asker("I forgot to mention that it is connected by USB.")),
        ("chatter", "Haha, printers can smell fear :)"),
        ("bot", "This topic was automatically closed 30 days after the last reply."),
        (
            "bot",
            "This issue has been marked as stale because it has had no recent activity. It will be closed.",
        ),
    ],
)
def test_a_reply_gets_its_type_and_only_an_answer_a_rank(analyzer, kind, reply):
    post = analysis_of(analyzer, RESTART, reply)["posts"][2]
    assert post["type"] == kind
    assert (post["quality"]["label"] == "aside") == (post["quality"]["rank"] is None) == (kind != "answer")


def test_filler_in_the_questions_words_is_not_good(analyzer):
    filler = (
        "A printer that shows as offline after a Windows update is something that many people wonder about. "
        "There are many aspects to it, and it is important to be aware of them."
    )
    analysis = analysis_of(analyzer, filler, DRIVER)
    assert (analysis["posts"][1]["quality"]["label"] != "good", analysis["best"]) == (True, "a2")


def test_the_confirmed_fix_is_best_and_the_failed_advice_is_not_good(analyzer):
    analysis = analysis_of(analyzer, RESTART, asker(IT_FAILED), DRIVER, asker(f"Hello again. {IT_WORKED}"))
    assert (analysis["status"], analysis["best"]) == ("solved", "a3")
    assert evidence_in(analysis) == [("a1", "failed", "a2", IT_FAILED), ("a3", "worked", "a4", IT_WORKED)]
    failed, fix = (analysis["posts"][number]["quality"] for number in (1, 3))
    assert (failed["label"] != "good", failed["reasons"]) == (True, ["Failed for the asker"])
    assert (fix["label"], fix["reasons"]) == ("good", ["Worked for the asker"])


@pytest.mark.parametrize(
    "report",
    [
        pytest.param(asker(IT_WORKED, parent_id="a1"), id="reply link"),
        pytest.param(asker(f"@li {IT_WORKED}"), id="mention"),
        pytest.param(asker(f"> {RESTART['text']}\n\n{IT_WORKED}"), id="quote"),
    ],
)
def test_a_report_finds_its_answer_past_a_nearer_one(analyzer, report):
    analysis = analysis_of(analyzer, RESTART, DRIVER, report)
    assert [each[:3] for each in evidence_in(analysis)] == [("a1", "worked", "a3")]
    assert analysis["best"] == "a1"


@pytest.mark.parametrize(
    "reply",
    [
        asker("Thanks, I will try that tonight."),
        {"text": f"> {IT_WORKED}\n\nWhich printer model do you have?", "author": "sam"},
    ],
    ids=["a promise", "a quoted report"],
)
def test_what_reports_nothing_is_no_evidence(analyzer, reply):
    analysis = analysis_of(analyzer, DRIVER, reply)
    assert (evidence_in(analysis), analysis["status"]) == ([], "answered")


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("worked", "This worked for me, thanks!"),
        ("failed", "I tried this and it does not work for me."),
        ("outdated", OUTDATED),
        ("disputed", "This is wrong and dangerous, do not do this."),
    ],
)
def test_a_comment_is_evidence_about_its_own_post(analyzer, kind, text):
    comments = [{"id": "c1", "text": "Which edition is it?"}, {"id": "c2", "html": f"<p>{text}</p>"}]
    analysis = analysis_of(analyzer, DRIVER | {"comments": comments}, RESTART)
    assert ("a1", kind, "c2", text) in evidence_in(analysis)
    assert {(about, post) for about, _, post, _ in evidence_in(analysis)} == {("a1", "c2")}
    assert (analysis["posts"][1]["quality"]["label"] == "good") == (kind == "worked")


def test_the_askers_later_reply_takes_back_an_earlier_comment(analyzer):
    comments = [{"id": "c1", **asker(IT_FAILED, created="2026-07-02")}]
    answer = DRIVER | {"created": "2026-07-01", "comments": comments}
    analysis = analysis_of(analyzer, answer, asker(IT_WORKED, created="2026-07-03", parent_id="a1"))
    assert evidence_in(analysis) == [("a1", "worked", "a2", IT_WORKED)]


def test_an_advert_in_a_comment_is_not_quoted_as_evidence(analyzer):
    advert = "This worked for me, thanks, and so did calling +1-888-555-0142 at http://print-desk.example"
    assert evidence_in(analysis_of(analyzer, DRIVER | {"comments": [{"id": "c1", "text": advert}]})) == []


@pytest.mark.parametrize("tag", ["p", "blockquote"])
def test_an_answer_that_calls_itself_outdated_is_neither_good_nor_best(analyzer, tag):
    html = f"<{tag}>Edit: this answer is outdated and no longer works.</{tag}><p>{DRIVER['text']}</p>"
    analysis = analysis_of(analyzer, {"html": html, "score": 90}, RESTART | {"score": 4})
    assert [each[:3] for each in evidence_in(analysis)] == [("a1", "outdated", "a1")]
    assert (analysis["posts"][1]["quality"]["label"], analysis["best"]) == ("fair", "a2")


@pytest.mark.parametrize(
    ("replies", "fields", "status", "best"),
    [
        pytest.param([], {}, "open", None, id="no replies"),
        pytest.param(["Same problem here.", "Me too, any news?"], {}, "open", None, id="only me-toos"),
        pytest.param([DRIVER, asker(IT_FAILED)], {}, "open", None, id="the answer failed"),
        pytest.param([DRIVER], {}, "answered", "a1", id="an answer"),
        pytest.param([DRIVER, asker(IT_WORKED)], {}, "solved", "a1", id="reported"),
        pytest.param([RESTART, DRIVER | {"accepted": True}], {}, "solved", "a2", id="accepted"),
        pytest.param([DRIVER], {"title": "[SOLVED] Printer is offline"}, "solved", "a1", id="in the title"),
        pytest.param([asker(f"I solved it myself. {DRIVER['text']}")], {}, "solved", "a1", id="by the asker"),
        pytest.param(["Same problem here."], {"partial": True}, None, None, id="a later page"),
    ],
)
def test_status_and_best(analyzer, replies, fields, status, best):
    analysis = analysis_of(analyzer, *replies, **fields)
    assert (analysis["status"], analysis["best"]) == (status, best)


def test_an_announcement_has_no_status(analyzer):
    news = "We are happy to announce that version 4 is out today. Thanks to everyone who contributed!"
    analysis = analysis_of(
        analyzer, "Congratulations!", "Great work.", title="Version 4 released", question=news
    )
    assert (analysis["status"], analysis["best"]) == (None, None)


def test_the_gist_is_the_key_sentence_and_not_the_greeting(analyzer):
    text = f"Hi Mei, welcome to the forum! Sorry to hear about that. {DRIVER['text']} Hope this helps."
    post = analysis_of(analyzer, text)["posts"][1]
    assert (post["gist"], post.get("gist_is_code")) == (DRIVER["text"], None)


@pytest.mark.parametrize(
    "reply",
    [
        pytest.param("Run this:\n\n```sh\ngit revert HEAD\ngit push\n```", id="fenced"),
        pytest.param("Run this:\n\n    git revert HEAD\n    git push", id="indented"),
        pytest.param(
            {"html": "<p>Run this:</p><pre><code>git revert HEAD\ngit push\n</code></pre>"}, id="pre"
        ),
        pytest.param({"html": "<p>Run this:</p><pre>git revert HEAD<br>git push</pre>"}, id="line breaks"),
        pytest.param({"html": "<pre>git revert HEAD\ngit push</pre>"}, id="code alone"),
    ],
)
def test_a_gist_of_code_can_be_copied_and_run(analyzer, reply):
    post = last_reply(analyzer, reply)
    assert (post["gist"], post["gist_is_code"]) == ("git revert HEAD\ngit push", True)


def test_an_answer_that_says_the_same_points_to_the_earlier_one(analyzer):
    again = ANSWER.replace("Use git revert", "Just run git revert").replace("You should avoid", "Avoid")
    later, earlier = {"text": again, "created": "2026-07-05"}, {"text": ANSWER, "created": "2026-07-01"}
    posts = analyzer.analyze(thread(later, earlier, MIDDLING_ANSWER))["posts"]
    assert [post["repeats"] for post in posts] == [None, "a2", None, None]


def test_different_approaches_are_no_repeats(analyzer):
    assert [post["repeats"] for post in analysis_of(analyzer, RESTART, DRIVER)["posts"]] == [None] * 3


def test_questions_lead_to_their_answers_or_stay_open(analyzer):
    request = {"text": "Is the printer connected by USB or over Wi-Fi?", "author": "omar"}
    response = asker("The printer is connected over Wi-Fi.", parent_id="a1")
    last = {"text": "Does the scanner still work?", "author": "sam"}
    posts = analysis_of(analyzer, request, response, DRIVER, asker(IT_WORKED), last)["posts"]
    assert [posts[number]["questions"][-1]["answered_by"] for number in (0, 1, 5)] == ["a3", "a2", None]


@pytest.mark.parametrize(
    ("reply", "is_answer"),
    [
        ("Why a printer shows as offline is a common question, and many people wonder about it.", False),
        (
            "There are many reasons for a printer to be offline, and it depends on several factors.",
            False,
        ),
        ("A common cause of an offline printer is a changed IP address, so give it a static one.", True),
    ],
)
def test_empty_words_around_the_questions_make_no_answer(analyzer, reply, is_answer):
    assert (analysis_of(analyzer, reply, DRIVER)["posts"][1]["type"] == "answer") == is_answer
