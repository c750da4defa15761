"""The pure modules: the summary's words, what marks teach, and what a preview may show."""

import random

import pytest

from tests.extension.overlay_alone import URL, verdict

HOST = "forum.example"
ADVERT = "Recover all of your lost coins within a day through our team of certified experts"
CALL = """async ([module, name, values]) => {
  const maps = values.map((value) => (value?.map_of ? new Map(Object.entries(value.map_of)) : value));
  const result = (await import(`/extension/${module}.js`))[name](...maps);
  return result instanceof Map ? Object.fromEntries(result) : result;
}"""


@pytest.fixture
def call(tab, load):
    if tab.url != URL:
        load()
    return lambda module, name, *values: tab.evaluate(CALL, [module, name, values])


def answer(name, rank, label="fair", **keys):
    post = verdict(name, label, **keys)
    post["quality"]["rank"] = rank
    return post


def analysis_of(*posts, status="answered", best=None):
    return {"status": status, "best": best, "posts": [verdict("q"), *posts], "related": []}


def thread_of(*posts, **keys):
    return {"title": "T", "question": {"id": "q", "author": "mei", "html": "Why?"}, "answers": posts, **keys}


@pytest.mark.parametrize(
    ("post", "kinds"),
    [
        (answer("best", 1, said=["worked", "outdated"]), ["best", "outdated", "worked"]),
        (answer("a", 1, "good"), ["good"]),
        (answer("a", 2, "good", said=["failed"]), ["failed"]),
        (answer("a", 2, said=["worked"], caution="A scam"), ["caution"]),
        (answer("a", None, None), []),
    ],
)
def test_badges_follow_the_analysis(call, post, kinds):
    badges = call("overlay/verdicts", "badgesOf", post, analysis_of(post, best="best"))
    assert [badge["kind"] for badge in badges] == kinds


@pytest.mark.parametrize(
    ("authors", "words"),
    [
        (["li", "mei", "li"], "Worked for the asker and li"),
        (["li", "jo", "ana", None], "Worked for li, jo and 2 others"),
        ([None], "Worked for 1 reader"),
    ],
)
def test_each_person_for_whom_it_worked_counts_once(call, authors, words):
    comments = [{"id": f"c{number}", "author": author} for number, author in enumerate(authors)]
    said = [{"kind": "worked", "post": comment["id"], "text": "Yes."} for comment in comments]
    analysis = analysis_of(answer("a", 1, evidence=said), best="a")
    summary = call("overlay/verdicts", "summaryOf", thread_of({"id": "a", "comments": comments}), analysis)
    assert summary["worked"]["words"] == words


def test_a_later_page_that_only_hears_of_the_solution_does_not_claim_to_hold_it(call):
    analysis = analysis_of(answer("a", 1), status="solved", best="a")
    summary = call("overlay/verdicts", "summaryOf", thread_of({"id": "a"}, partial=True), analysis)
    assert (summary["headline"], summary["best"]["words"]) == ("Reported solved", "Best on this page")


def test_an_outdated_answer_points_to_a_newer_one_without_a_warning(call):
    posts = [
        answer("old", 1, said=["outdated"]),
        answer("older", 2),
        answer("copy", 3, repeats="old"),
        answer("disputed", 4, said=["disputed"]),
        answer("scam", 5, caution="A scam"),
        answer("new", 6),
    ]
    dates = {post["id"]: {"created": "2026-01-01"} for post in posts}
    dates |= {"old": {"created": "2020-01-01"}, "older": {"created": 1e9}}

    def replacement(posts, written):
        found = call("overlay/verdicts", "replacementFor", posts[0], analysis_of(*posts), {"map_of": written})
        return found and (found["id"], found["isNewer"])

    assert replacement(posts, dates) == ("new", True)
    assert replacement(posts[:-1], dates) is None
    assert replacement(posts, {"old": {"created": "03/04/2020"}}) == ("older", False)


@pytest.mark.parametrize(
    ("outdated", "other"),
    [
        ("03/04/2020", "04/03/2020"),
        ("2020-04-03", "05/03/2020 10:00:00"),
        ("July 1, 2020", "2020-01-01"),
        ("2020-03-04", "2020-03-04T10:00:00Z"),
        ("2020-03-04T23:00:00", "2020-03-05T01:00:00Z"),
        ("2020-01-01 to 2022", "2021-01-01"),
        ("2020-01-01", 1_000_000_000_000),
        (20200304, "2010-01-01"),
        (None, "2020-01-01"),
    ],
)
def test_dates_that_leave_doubt_make_no_answer_newer(call, outdated, other):
    posts = [answer("old", 1, said=["outdated"]), answer("other", 2)]
    written = {"map_of": {"old": {"created": outdated}, "other": {"created": other}}}
    found = call("overlay/verdicts", "replacementFor", posts[0], analysis_of(*posts), written)
    assert (found["id"], found["isNewer"]) == ("other", False)


def test_every_answer_is_in_exactly_one_approach(call):
    generator = random.Random(3)
    for _ in range(30):
        ranks = generator.sample(range(1, 13), 12)
        # Even a cycle of repeats must end.
        repeats = ["a1", *(generator.choice([None, f"a{generator.randrange(n)}"]) for n in range(1, 12))]
        posts = [answer(f"a{n}", ranks[n], repeats=repeats[n]) for n in range(12)]
        summary = call("overlay/verdicts", "summaryOf", thread_of({"id": "a0"}), analysis_of(*posts))
        listed = [ranks[int(approach["id"][1:])] for approach in summary["approaches"]]
        assert not listed or sum(approach["count"] for approach in summary["approaches"]) == 12
        assert listed == sorted(listed)


def test_a_preview_shows_nothing_that_depends_on_the_rest_of_the_thread(call):
    posts = [
        answer("a", 1, "good", said=["worked"]),
        answer("b", None, "aside"),
        answer("s", None, spam=True),
    ]
    settled = call("content/preview", "settledPart", analysis_of(*posts, best="a", status="solved"))
    badges = [call("overlay/verdicts", "badgeOf", post, settled) for post in settled["posts"][1:3]]
    assert badges == [None, {"kind": "aside", "words": "Aside"}]
    assert (settled["status"], settled["posts"][3]["spam"]["hidden"]) == (None, True)


def link(address):
    return f'<a href="{address}">here</a>'


def learned(call, marked, post, spam=True, host=HOST, question="Why?"):
    mark = {"host": host, "title": "U", "spam": spam, "post": {"id": "m", "author": "pat", "html": marked}}
    thread = thread_of({"id": "a", "author": "kim", **post})
    thread["question"]["html"] = question
    return call("content/likeness", "learnFrom", [mark], thread, HOST).get("a", {}).get("spam")


@pytest.mark.parametrize(
    ("marked", "other", "folded"),
    [
        (link("https://www.x.example/a/?utm_source=1"), link("http://x.example/a#top"), True),
        ("Write to Fix@x.example.", link("mailto:fix@x.example"), True),
        ("Call +1 (555) 010-0142", "Ring ５５５ ０１０ ０１４２ now", True),
        (f"{ADVERT} today", f"Hello! {ADVERT.upper()} now", True),
        ("专业团队帮您在一天之内追回全部损失的资金", "专业团队帮您在一天之内追回全部损失的资金吧", True),
        (link("https://video.example/watch?v=1"), link("https://video.example/watch?v=2"), None),
        (link(f"https://{HOST}/u/mei"), link(f"https://{HOST}/u/mei"), None),
        (
            f"{ADVERT} {link('https://x.example')}",
            f"<blockquote>{ADVERT} {link('https://x.example')}</blockquote>No.",
            None,
        ),
        (f"{ADVERT} {link('https://x.example')}", ADVERT, None),
        ("Thanks, that worked!", "Thanks, that worked!", None),
        *[
            (f"Buy {shared}", f"I saw {shared}", None)
            for shared in ["2026-03-02 10:30", "192.168.100.200", "0x800700051", "<code>2147483647</code>"]
        ],
    ],
)
def test_what_a_spam_mark_folds(call, marked, other, folded):
    assert learned(call, marked, {"html": other}) is folded


def test_a_spam_mark_spares_the_asker_the_staff_the_solution_and_the_threads_subject(call):
    shared = link("https://x.example/a")
    assert learned(call, shared, {"html": shared}, host="other.example") is True
    for keys in [{"author": "mei"}, {"role": "Moderator"}, {"accepted": True}]:
        assert learned(call, shared, {"html": shared, **keys}) is None
    assert learned(call, shared, {"html": shared}, question=shared) is None


def test_not_spam_spares_that_author_and_link_on_that_site_only(call):
    own = link("https://x.example/a")
    assert learned(call, own, {"html": "Other", "author": "pat"}, spam=False) is False
    assert learned(call, own, {"html": own}, spam=False) is False
    assert learned(call, own, {"html": own + link("https://y.example")}, spam=False) is None
    assert learned(call, own, {"html": own, "author": "pat"}, spam=False, host="other.example") is None
