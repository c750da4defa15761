"""Each platform's export, known by its content alone."""

import copy
import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from answersift.formats.errors import ThreadError
from answersift.importing.imported import EXPECTED, Imported, Labels, Unreadable
from tests.importing.exports import (
    ANSWER,
    API_QUESTION,
    API_RESPONSE,
    DISCOURSE,
    GITHUB,
    QUESTION,
    REDDIT,
    SEMEVAL,
    discourse_post,
    listing,
    reddit_post,
)
from tests.importing.reading import SEEDED, read, threads

OWN = {
    "format": 1,
    "question": {"id": "q", "text": QUESTION},
    "answers": [{"id": "a", "text": ANSWER, "labels": {"good": True}}, {"id": "b", "text": "Hm."}],
}
JSON_EXPORTS = [OWN, DISCOURSE, API_RESPONSE, REDDIT, GITHUB]


def test_a_discourse_topic_has_likes_and_its_solution_but_no_whisper_or_notice():
    (topic,) = read(DISCOURSE)
    solution, thanks = topic.thread.replies
    assert (topic.thread.title, topic.thread.question.id, topic.missing_posts) == (
        "[Solved] Kettle",
        "77-1",
        0,
    )
    assert (solution.id, solution.score, solution.accepted, solution.role) == ("77-3", 4, True, "moderator")
    assert (thanks.html, thanks.author, thanks.parent_id) == ("<p>That did it.</p>", "user4", "77-3")


def test_a_later_page_of_a_topic_has_no_question_and_counts_what_it_lacks():
    page = {"id": 77, "post_stream": {"posts": [discourse_post(3, "Descale it.")], "stream": [901, 902, 903]}}
    (topic,) = read(page)
    assert (topic.thread.partial, topic.thread.question.text, topic.missing_posts) == (True, "", 2)
    assert [reply.id for reply in topic.thread.replies] == ["77-3"]


@pytest.mark.parametrize(
    "saved", [API_RESPONSE, API_QUESTION, gzip.compress(json.dumps(API_RESPONSE).encode())]
)
def test_a_stack_exchange_question_has_its_answers_in_posting_order_with_their_comments(saved):
    (thread,) = threads(read(saved))
    first, second = thread["answers"]
    assert (thread["title"], thread["url"]) == ("Why won't it boil?", "https://diy.example/questions/10")
    assert (thread["question"]["author"], thread["question"]["reputation"]) == ("1", 11)
    assert (first["id"], first["score"]) == ("11", -1)
    assert (second["text"], second["accepted"], second.get("author")) == (ANSWER, True, None)
    assert second["comments"] == [{"id": "c11", "html": "It worked.", "author": "1", "score": 0}]


def test_a_reddit_thread_is_flattened_and_unescaped_once():
    (thread,) = threads(read(REDDIT))
    answer, nested, notice = thread["answers"]
    assert (thread["title"], thread["question"]["text"], thread.get("kind")) == (
        "Tea & fuses",
        QUESTION,
        None,
    )
    assert thread["url"] == "https://www.reddit.com/r/tea/comments/p/"
    assert (answer["id"], answer["parent_id"], answer["score"]) == ("t1_a", thread["question"]["id"], 3)
    assert (nested["parent_id"], nested["html"]) == ("t1_a", '<div class="md"><p>Use &lt;b&gt;</p></div>')
    assert (notice.get("author"), notice.get("score"), notice["role"]) == (None, None, "moderator")


def test_a_reddit_link_is_marked_and_unloaded_comments_are_counted():
    more = {"kind": "more", "data": {"id": "x", "count": 12, "children": ["x", "y"]}}
    link, picture = read(
        json.dumps([listing(reddit_post(domain="news.example")), listing(more)])
        + json.dumps([listing(reddit_post(domain="i.redd.it")), listing()])
    )
    assert (link.thread.kind, link.thread.replies, link.missing_posts) == ("link", [], 12)
    assert picture.thread.kind is None


@pytest.mark.parametrize("saved", [GITHUB, [GITHUB]])
def test_a_github_issue_has_roles_and_thumbs_up(saved):
    (thread,) = threads(read(saved))
    assert thread["question"] == {"id": "42", "text": QUESTION, "author": "mei"}
    assert thread["answers"] == [
        {
            "id": "IC_1",
            "text": ANSWER,
            "author": "li",
            "created": "2026-03-02T10:00:00Z",
            "score": 3,
            "role": "member",
        },
        {"id": "IC_2", "text": "+1", "score": 0},
    ]


def test_semeval_has_its_grades_and_no_anonymous_author():
    (imported,) = read(SEMEVAL)
    assert imported.thread.title == "Café kettle"
    assert [post.author for post in imported.thread.posts[:3]] == ["U1", None, "U2"]
    assert imported.labels == {
        "C1": Labels(good=True),
        "C2": Labels(good=False, partly_useful=True),
        "C3": Labels(good=False),
    }


def test_our_own_format_carries_labels():
    assert read(OWN)[0].labels == {"a": Labels(good=True)}


@pytest.mark.parametrize("labels", [{"godo": True}, {"good": "very"}, ["bug"]])
def test_a_mistake_in_labels_troubles_only_whoever_asks_for_them(labels):
    (imported,) = read({**OWN, "answers": [{"id": "a", "text": ANSWER, "labels": labels}]})
    assert imported.thread.replies[0].text == ANSWER
    with pytest.raises(ThreadError, match="file, line 1: `labels` of post 'a'"):
        _ = imported.labels


def test_one_file_may_mix_the_formats():
    found = read("\n".join(map(json.dumps, JSON_EXPORTS)))
    assert [item.format for item in found] == ["answersift", "discourse", "stackexchange", "reddit", "github"]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ({"topic_list": {"topics": []}}, EXPECTED),
        ({"items": [{"name": "kettle"}]}, EXPECTED),
        ({**OWN, "format": 2}, "newer AnswerSift"),
        ({"id": 1, "post_stream": {"posts": [{"post_number": 1}]}}, "`cooked`"),
        ({"items": [{"question_id": 1, "title": "Why?"}]}, "`question.body`"),
        ({"items": [{**API_QUESTION, "answers": []}]}, "without its answers"),
        ({"items": API_QUESTION["answers"][:1]}, "without its question"),
        ({"error_id": 502, "error_message": "too many requests"}, "too many requests"),
        (listing(reddit_post(), reddit_post()), "address of one thread"),
        (REDDIT[1], "address of one thread"),
        ({"comments": GITHUB["comments"]}, "gh issue view"),
        ({**GITHUB, "comments": 2}, "gh issue view"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_export_that_is_no_whole_thread_says_what_to_do_and_costs_only_itself(saved, cause):
    refused, following = read(f"{json.dumps(saved)}\n{json.dumps(REDDIT)}")
    assert cause in str(refused.error)
    assert following.thread.question.text == QUESTION


def places_in(data):
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        yield data, key
        yield from places_in(data[key])


@SEEDED
@given(st.sampled_from(JSON_EXPORTS), st.data())
def test_no_odd_value_in_an_export_gets_past_as_a_crash(export, data):
    damaged = copy.deepcopy(export)
    holder, key = data.draw(st.sampled_from(list(places_in(damaged))))
    holder[key] = data.draw(st.sampled_from([None, "", "x\ud83d", -1, 1e300, [], [None], {}, {"a": 1}]))
    found = read(damaged, "export.json")
    assert found
    assert all(isinstance(item, Imported | Unreadable) or "title" in item.text for item in found)
