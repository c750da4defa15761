"""The readers on real pages. The expected values are model-labelled, from each page's text and markup."""

import pytest

from tests.readers.disguises import read_moved_non_threads
from tests.readers.driver import posts_of
from tests.readers.scoring import (
    annotated_forums,
    miscounted,
    post_f1,
    saved_non_threads,
    saved_page,
    saved_threads,
)
from tests.support.browsers import saved_html

pytestmark = pytest.mark.usefixtures("corpora")

FIELDS = ("author", "created", "score", "reputation", "author_posts", "accepted")
# The page, the answer's index, and its values in the order of FIELDS. None where the page shows nothing.
ANSWERS = [
    ("stackoverflow.com-21553327", 0, "poke", "2014-02-04T13:27:40Z", 467, 392311, None, True),
    ("stackoverflow.com-18327314", 1, "panpernicek", "2014-08-14T03:09:15Z", 33, 676, None, True),
    ("reddit.com-1cq6hci", 1, "Grrerrb", "2024-05-12T13:09:19Z", 4532, None, None, None),
    ("science-1rku5x9", 1, "Ragnar_Dragonfyre", "2026-03-04T19:34:47Z", 189, None, None, None),
    ("community.openai.com", 0, "DaleJack", "2024-09-05T23:26:42Z", 0, None, None, None),
    ("uipath.com-421350", 0, "fernando_zuluaga", "2022-05-07T03:27:45Z", 2, None, None, True),
    ("ycombinator.com-48350598", 1, "djfergus", "2026-06-01T02:06:55Z", None, None, None, None),
    ("antlr4-4889", 2, "jimidle", "2025-09-19T01:22:34Z", 1, None, None, True),
    ("antlr4-4848", 1, "Duttenheim", "2025-06-09T16:11:29Z", None, None, None, None),
    ("quora.com-was-world-war", 1, "Mats Andersson", None, 924, None, None, None),
    ("baidu.com-1247295277789522099", 0, "青灯教育笔记", "2021-10-19", 0, 249608, None, True),
    ("zhihu.com-2916374892", 1, "等风", "2023-02-28T15:22:10Z", 104, 58123, None, None),
    ("macrumors.com-2350553", 1, "felixen", "2022-07-10T07:47:44Z", None, 114, 887, None),
    ("digitalpoint.com", 1, "GreenHost.Cloud", "2024-05-18T23:59:00", None, 34, 473, None),
    ("raspberrypi.com", 1, "sgbeal", "2023-12-27T11:04:00", None, None, 13, None),
    ("bogleheads.org", 1, "bonesly", "2024-02-24T23:30:07Z", None, None, 3734, None),
    ("flyertalk.com", 1, "lowjhg", "2026-02-14T21:08:00", 4, None, 1077, None),
    ("ascendacoustics.com", 1, "davef", "2024-05-07T07:05:40Z", None, None, 6062, None),
    ("kerbalspaceprogram.com", 1, "BA-Forums", "2024-06-14T15:24:45Z", None, 315, 27, None),
    ("scienceforums.net", 1, "exchemist", "2024-05-02T19:54:42Z", 1, 800, 3495, None),
    ("techcommunity-rendered", 0, "frankfalvey", "2025-02-19T10:21:00", None, None, None, True),
    ("microsoft.com-5547782", 0, "Lester Bernard Reyes", "2025-09-09T07:05:08Z", None, 55350, None, True),
    ("forum.qt.io", 1, "JonB", "2024-04-17T11:48:15Z", 0, None, None, None),
    ("open.vanillaforums.com", 1, "mcrouse", "2025-03-06T17:46:42Z", 0, None, None, None),
    ("discuss.flarum.org.cn", 1, "有点蠢", "2024-05-16T08:12:38Z", None, None, None, True),
    ("community.mybb.com", 1, "StarredSkies", "2019-02-24T17:31:00", None, 7, 116, None),
    ("simplemachines.org", 1, "rcane", "2024-10-01T22:05:34", None, None, 1006, None),
    ("lemmy.ml", 1, "Dessalines", "2024-10-04T22:05:18Z", 17, None, None, None),
    ("lobste.rs", 1, "kkiri", "2024-08-12T22:22:26Z", 8, None, None, None),
    ("codeproject.com", 1, "Amarnath S", "2024-04-29T00:29:00", 0, None, None, None),
    ("nairaland.com", 1, "Alphabyte2", "2023-12-10T13:55:16Z", None, None, None, None),
]
WITHOUT_REPLIES = """([html, url]) => {
  const document = parse(html);
  const { thread, elements } = reader.readPage(document, url);
  for (const { id } of thread.answers) elements.get(id)?.root.remove();
  return reader.readThread(document, url);
}"""


def read(readers, name):
    entry = saved_page(name)
    return readers.thread(saved_html(entry), entry["url"])


@pytest.mark.parametrize("entry", saved_threads(), ids=lambda entry: entry["file"])
def test_every_post_of_a_thread_is_found(readers, entry):
    page = readers.page(saved_html(entry), entry["url"])
    assert len(posts_of(page["thread"])) == entry["posts"]
    assert page["thread"]["title"]
    assert page["detected"]


@pytest.mark.parametrize("entry", saved_non_threads(), ids=lambda entry: entry["file"])
def test_other_pages_give_null(readers, entry):
    assert readers.thread(saved_html(entry), entry["url"]) is None


@pytest.mark.parametrize("row", ANSWERS, ids=lambda row: row[0])
def test_an_answer_has_the_values_that_its_page_shows(readers, row):
    name, index, *values = row
    answer = read(readers, name)["answers"][index]
    assert {field: answer.get(field) for field in FIELDS} == dict(zip(FIELDS, values, strict=True))


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("21553327", 22),
        ("50757497", 26),
        ("askubuntu", 34),
        ("5547782", 4),
        ("meta.answer", 2),
        ("codeproject", 1),
    ],
)
def test_every_comment_is_found_with_its_author_and_date(readers, name, count):
    comments = [comment for post in posts_of(read(readers, name)) for comment in post.get("comments", [])]
    assert len({comment["id"] for comment in comments}) == count
    assert all(comment["html"] and comment["author"] and comment["created"] for comment in comments)


@pytest.mark.parametrize(
    ("name", "reply", "parent"),
    [
        ("netlify", "post_3", "post_2"),
        ("nationstates", "p36152007", "p36151819"),
        ("lobste.rs", "c_adg3jp", "story_dwip3v"),
    ],
)
def test_a_reply_names_the_post_that_its_page_shows_it_to_answer(readers, name, reply, parent):
    assert {post["id"]: post.get("parent_id") for post in read(readers, name)["answers"]}[reply] == parent


def test_other_pages_give_null_at_addresses_that_suggest_a_thread(readers):
    assert [page for page, mistaken in read_moved_non_threads(readers).items() if mistaken] == []


def test_only_the_accepted_answer_is_marked_so(readers):
    answers = read(readers, "stackoverflow.com-18327314")["answers"]
    assert [answer["accepted"] for answer in answers] == [False, True] + [False] * 8


@pytest.mark.parametrize(
    ("name", "kind"), [("science-1rku5x9", "link"), ("ycombinator.com-48350598", "link"), ("askreddit", None)]
)
def test_link_submissions_are_told_from_questions(readers, name, kind):
    assert read(readers, name).get("kind") == kind


@pytest.mark.parametrize(
    "name", ["cooking.stackexchange", "microsoft.com-5549812", "linustechtips", "tomshardware", "gamefaqs"]
)
def test_the_rest_of_the_page_is_not_taken_for_replies_to_an_unanswered_question(readers, name):
    entry = saved_page(name)
    assert readers.tab.evaluate(WITHOUT_REPLIES, [saved_html(entry), entry["url"]])["answers"] == []


def test_the_generic_reader_alone_finds_the_annotated_posts(readers):
    assert post_f1(readers.generic_thread, annotated_forums()) >= 0.95


def test_the_generic_reader_alone_counts_most_threads_right(readers):
    threads = saved_threads()
    assert len(miscounted(readers.generic_thread, threads)) <= 0.15 * len(threads)
