"""Later pages of a thread, redesigns, and pages as a tab holds them."""

import re

import pytest

from tests.readers.driver import posts_of, text_of
from tests.readers.samples import ANSWERS, QUESTION, TITLE, names_in, sample

# These show the question on every page.
NEVER_PAGED = {"platforms/baidu-zhidao", "platforms/quora", "platforms/zhihu"}
WITHOUT_OPENER = """([html, url, laterUrl]) => {
  const document = parse(html);
  const { thread, elements } = reader.readPage(document, url);
  elements.get(thread.question.id).root.remove();
  return reader.readThread(document, laterUrl);
}"""


def renamed(html):
    """The page with new class names and ids."""
    return re.sub(r'\b(class|id)="([^"]*)"', lambda match: f'{match[1]}="{match[2][::-1]}"', html)


@pytest.mark.parametrize("name", [name for name in names_in("platforms") if name not in NEVER_PAGED])
def test_on_page_two_the_first_reply_is_not_the_question(readers, name):
    page = sample(name)
    later = page.url + ("&" if "?" in page.url else "?") + "page=2"
    thread = readers.tab.evaluate(WITHOUT_OPENER, [page.html, page.url, later])
    assert thread["partial"] is True
    assert thread["question"] == {"id": "opening-post", "text": ""}
    assert list(map(text_of, thread["answers"])) == ANSWERS


@pytest.mark.parametrize(
    ("path", "partial"),
    [
        ("/topic/101", None),
        ("/topic/101?page=1", None),
        ("/topic/101?page=2", True),
        ("/topic/101/page-3", True),
        ("/viewtopic.php?t=101&start=20", True),
        ("/index.php?topic=101.15", True),
    ],
)
def test_the_address_tells_a_later_page_of_an_unknown_forum(readers, path, partial):
    thread = readers.thread(sample("generic/cards").html, f"https://forum.example{path}")
    assert thread.get("partial") is partial
    assert list(map(text_of, posts_of(thread))) == [QUESTION, *ANSWERS]


@pytest.mark.parametrize(
    "name", ["discourse", "invision", "mybb", "phpbb", "smf", "vanilla", "vbulletin", "xenforo"]
)
def test_the_generic_reader_takes_over_after_a_redesign(readers, name):
    fixture = sample(f"platforms/{name}")
    page = readers.page(renamed(fixture.html), fixture.url)
    posts = posts_of(page["thread"])
    assert page["reader"] == "generic"
    assert [post["author"] for post in posts] == ["mei", "li", "tom"]
    assert text_of(posts[2]) == ANSWERS[1]


@pytest.mark.parametrize("body_class", ["js-post-body", "words"])
def test_it_also_takes_over_when_the_question_keeps_its_id(readers, body_class):
    fixture = sample("platforms/stack-exchange")
    html = fixture.html.replace('id="answers"', 'id="replies"').replace("js-post-body", body_class)
    page = readers.page(html, fixture.url)
    assert page["reader"] == "generic"
    assert list(map(text_of, posts_of(page["thread"]))) == [QUESTION, *ANSWERS]
    assert page["thread"]["question"]["score"] == 2


@pytest.mark.parametrize("name", ["platforms/xenforo", "schema-org/json-ld", "generic/cards"])
def test_a_tab_reads_like_a_parsed_document_and_stays_unchanged(readers, name):
    fixture = sample(name)
    parsed = readers.thread(fixture.html, fixture.url)
    with readers.open(fixture.url, fixture.html) as tab:
        before = tab.content()
        assert tab.evaluate("reader.readThread(document, location.href)") == parsed
        assert tab.evaluate("reader.readPageInSlices(document).then(({ thread }) => thread)") == parsed
        assert tab.content() == before


@pytest.mark.parametrize("name", ["platforms/xenforo", "generic/cards"])
def test_our_own_badges_are_not_read(readers, name):
    fixture = sample(name)
    drawn = fixture.html.replace("<p>", "<answersift-ui data-answersift>Good answer</answersift-ui><p>")
    assert readers.thread(drawn, fixture.url) == readers.thread(fixture.html, fixture.url)


def test_a_post_keeps_its_id_when_an_earlier_one_goes(readers):
    fixture = sample("generic/question-apart")
    more = fixture.html.replace(
        "<ol>", "<ol>" + re.search(r"(?s)<li.*?</li>", fixture.html)[0].replace(">li<", ">al<")
    )
    ids = [
        [post["id"] for post in readers.thread(html, fixture.url)["answers"]] for html in (more, fixture.html)
    ]
    assert ids[0][1:] == ids[1]


def test_a_lone_box_above_the_title_is_no_post(readers):
    box = '<div><a href="/u/mei">mei</a> <time>1 March 2026</time><div class="words">{}</div></div>'
    html = f"<title>Bread</title>{box.format(QUESTION)}{box.format('')}<h1>Bread</h1>"
    assert readers.thread(html, "https://forum.example/topic/101") is None


def test_markup_that_a_self_closed_frame_swallows_is_read(readers):
    fixture = sample("platforms/phpbb")
    html = fixture.html.replace("<h2", "<body><noscript><iframe/></noscript><h2") + "</body>"
    assert readers.thread(html, fixture.url) == readers.thread(fixture.html, fixture.url)


@pytest.mark.parametrize("url", ["https://forum.example/topic/101", "not an address", ""])
@pytest.mark.parametrize(
    "html",
    [
        "",
        "<frameset></frameset>",
        "<div>" * 5000,
        '<script type="application/ld+json">{"@type": "QAPage", </script>',
        '<script type="application/ld+json">[null, 1, {"@type": {"a": []}}]</script>',
    ],
    ids=["empty", "frames", "deep", "broken-json", "odd-json"],
)
def test_broken_pages_give_null(readers, html, url):
    assert readers.thread(html, url) is None


def test_lemmy_1_keeps_the_question_the_votes_and_the_link(readers):
    fixture = sample("platforms/lemmy")
    html = (
        fixture.html.replace('id="postContent"', 'class="postContent"')
        .replace(
            f'<div class="post-title"><h1>{TITLE}</h1></div>',
            f'<h1 class="post-name"><a href="https://news.example/">{TITLE}</a></h1>',
        )
        .replace('<span class="post-score">4</span>', '<button aria-label="Upvote"><span>4</span></button>')
    )
    assert readers.thread(html, fixture.url) == readers.thread(fixture.html, fixture.url) | {"kind": "link"}


@pytest.mark.parametrize(("hidden", "scores"), [("Let it rise", [None, 1]), ("A colder", [4, None])])
def test_reddit_hides_only_the_score_that_a_comments_own_row_hides(readers, hidden, scores):
    fixture = sample("platforms/reddit")
    body = f'<div slot="comment"><p>{hidden}'
    row = "<details><shreddit-comment-action-row is-score-hidden></shreddit-comment-action-row></details>"
    thread = readers.thread(fixture.html.replace(body, row + body), fixture.url)
    assert [post.get("score") for post in thread["answers"]] == scores


def test_json_ld_references_may_form_a_loop(readers):
    fixture = sample("schema-org/json-ld-graph")
    thread = readers.thread(fixture.html.replace('"name": "li"', '"name": {"@id": "#li"}'), fixture.url)
    assert list(map(text_of, thread["answers"])) == ANSWERS


@pytest.mark.parametrize(
    ("path", "is_thread"),
    [
        ("/forums/search/77/?q=crust&t=post", False),
        ("/forums/users/mei/replies/", False),
        ("/index.php?action=profile;area=showposts;u=7", False),
        ("/t/search/101", True),
        ("/threads/profile.101/", True),
    ],
)
@pytest.mark.parametrize("name", ["platforms/discourse", "generic/cards"])
def test_the_address_tells_search_results_and_histories_from_threads(readers, name, path, is_thread):
    assert bool(readers.thread(sample(name).html, f"https://forum.example{path}")) is is_thread
