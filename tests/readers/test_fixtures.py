"""Every reader, on small pages of its own markup."""

import re

import pytest

from tests.readers.driver import posts_of, text_of
from tests.readers.samples import ANSWERS, COMMENT, FIRST_ANSWER, QUESTION, TITLE, names_in, sample

THREADS = names_in("platforms", "schema-org", "generic")
NUMERIC_DATE = re.compile(r"(0?3[-/]0?1|01\.03)[-/.]2026 10:30:00")


@pytest.fixture(scope="module", params=THREADS)
def fixture(request):
    return sample(request.param)


@pytest.fixture(scope="module")
def page(readers, fixture):
    return readers.page(fixture.html, fixture.url)


def test_every_layout_has_a_fixture(readers):
    layouts = readers.tab.evaluate("reader.LAYOUTS.map(({ name }) => `platforms/${name}`)")
    assert sorted(layouts) == sorted(names_in("platforms"))


def test_the_markup_alone_chooses_the_reader(fixture, page):
    folder, name = fixture.name.split("/")
    assert page["reader"] == (name if folder == "platforms" else folder)


def test_posts_hold_their_own_text_and_no_signature_or_advert(fixture, page):
    question = "" if "title-only" in fixture.shows else QUESTION
    assert page["thread"]["title"] == TITLE
    assert [text_of(post) for post in posts_of(page["thread"])] == [question, *ANSWERS]


def test_links_and_code_are_kept(page):
    html = page["thread"]["answers"][0]["html"]
    assert '<a href="https://bread.example/proofing">this guide</a>' in html
    assert "<pre><code>water = 0.7 * flour</code></pre>" in html


def test_it_gives_the_fields_that_the_page_shows_and_no_others(fixture, page):
    answer = page["thread"]["answers"][0]
    found = {name: answer[name] for name in FIRST_ANSWER if name in answer}
    expected = {name: value for name, value in FIRST_ANSWER.items() if name in fixture.shows}
    if "created" in found and "created" in expected:
        # Some pages give no zone or only the day, and a date in numbers stays as it is written.
        written = found.pop("created")
        assert expected.pop("created").startswith(written) or NUMERIC_DATE.fullmatch(written)
    assert found == expected


def test_nested_replies_name_their_parent(fixture, page):
    first, second = page["thread"]["answers"]
    assert (second.get("parent_id") == first["id"]) == ("nested" in fixture.shows)


def test_a_comment_is_given_with_its_answer_and_has_a_place_on_the_page(fixture, page):
    question, first, second = (post.get("comments", []) for post in posts_of(page["thread"]))
    assert question == second == []
    found = [{name: comment.get(name) for name in COMMENT} | {"html": text_of(comment)} for comment in first]
    assert found == ([COMMENT] if "comment" in fixture.shows else [])
    assert {comment["id"] for comment in first} <= set(page["drawable"])


def test_answers_have_unique_ids_and_a_place_on_the_page(page):
    ids = [post["id"] for post in posts_of(page["thread"])]
    assert len(set(ids)) == len(ids)
    assert set(ids[1:]) <= set(page["drawable"])


def test_the_quick_check_lets_the_readers_load(page):
    assert page["detected"]


@pytest.mark.parametrize("name", names_in("not-threads"))
def test_other_pages_hold_no_thread(readers, name):
    other = sample(name)
    assert readers.thread(other.html, other.url) is None
