"""Comments, and the post that a reply answers."""

import re

import pytest

from tests.readers.driver import posts_of, text_of
from tests.readers.samples import COMMENT, sample

FOLLOW_UP = """<div id="follow-ups-container-102"><div id="follow-up-7" itemprop="comment">
  <div itemprop="author"><div itemprop="name">ana</div></div>
  <time title="2026-03-02T08:15:00.62Z">A year ago</time>
  <div itemprop="text">Doubling the time fixed it for me.</div>
  <button data-so-test="vote-button-comment-7">3</button>
</div></div>"""
LAST_ANSWER = "<p>A colder"


def test_both_markups_of_a_stack_exchange_comment_read_alike(readers):
    page = sample("platforms/stack-exchange")
    redesigned = re.sub(r'(?s)<ul class="comments">.*?</ul>', FOLLOW_UP, page.html)
    thread = readers.thread(redesigned, page.url)
    assert thread == readers.thread(page.html, page.url)
    assert thread["answers"][0]["comments"] == [{"id": "comment-7", **COMMENT}]


def test_comments_without_ids_get_unique_ones_that_outlast_a_new_comment(readers):
    page = sample("generic/cards")
    comment = re.search("<li>.*</li>", page.html)[0]
    more = page.html.replace(comment, comment.replace("ana", "bo").replace("Doubling", "Halving") + comment)
    (before,), (new, after) = (
        readers.thread(html, page.url)["answers"][0]["comments"] for html in (page.html, more)
    )
    assert after == before
    assert new["id"] != before["id"]
    assert text_of(new) == "Halving the time fixed it for me."


def test_a_comment_never_takes_a_posts_id(readers):
    page = sample("platforms/stack-exchange")
    thread = readers.thread(page.html.replace("comment-7", "answer-103"), page.url)
    first, second = thread["answers"]
    assert second["id"] == "answer-103" != first["comments"][0]["id"]


@pytest.mark.parametrize(
    ("opening", "parent"),
    [
        ('<blockquote data-source="post: 102">Let it rise</blockquote>', "post-102"),
        ('<blockquote><a href="/goto/post?id=102">li said:</a> Let it rise</blockquote>', "post-102"),
        (
            '<div class="quote"><a href="/members/101/">li</a> <a href="?t=101#p102">wrote</a></div>',
            "post-102",
        ),
        ('<cite data-quote-id="102">li</cite><br><blockquote>Let it rise</blockquote>', "post-102"),
        ('<a href="#post-102">&gt;&gt;102</a>', "post-102"),
        ('<blockquote cite="#p102"><blockquote cite="#p101">Why?</blockquote>Wait.</blockquote>', "post-102"),
        ('<blockquote>Wait.<blockquote><a href="#p101">mei</a> Why?</blockquote></blockquote>', None),
        ('<blockquote cite="#p101">Why?</blockquote><blockquote cite="#p102">Wait.</blockquote>', None),
        ('<blockquote cite="https://other.example/post/102">Wait.</blockquote>', None),
        ('<blockquote cite="#p103">Itself</blockquote>', None),
        ('Unlike <a href="#post-102">this</a>:', None),
    ],
)
def test_a_quotation_or_an_opening_link_names_the_parent(readers, opening, parent):
    page = sample("platforms/xenforo")
    thread = readers.thread(page.html.replace(LAST_ANSWER, opening + LAST_ANSWER), page.url)
    assert thread["answers"][1].get("parent_id") == parent


def test_an_in_reply_to_link_names_the_parent(readers):
    page = sample("generic/cards")
    link = '<span>In reply to <a href="#m102">li</a></span>'
    thread = readers.thread(
        page.html.replace('<span class="votes">1', link + '<span class="votes">1'), page.url
    )
    assert [post.get("parent_id") for post in posts_of(thread)] == [None, None, "m102"]


@pytest.mark.parametrize(("title", "parent"), [("li:", "post_2"), ('<a href="/t/pizza/7/2">Pizza</a>', None)])
def test_discourse_links_a_quotation_of_the_same_topic_only(readers, title, parent):
    page = sample("platforms/discourse")
    quote = f'<aside class="quote" data-post="2"><div class="title">{title}</div>Wait.</aside>'
    html = page.html.replace("reply-to-tab", "other").replace(LAST_ANSWER, quote + LAST_ANSWER)
    assert readers.thread(html, page.url)["answers"][1].get("parent_id") == parent
