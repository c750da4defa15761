"""A quote is someone else's only if its words are on the page."""

import pytest

from answersift.text.parse import Source, parse
from answersift.text.quotes import NOT_ON_PAGE, TOO_SHORT, outline_of, quote_sources, with_excerpts
from tests.core.threads import ANSWER, MIDDLING_ANSWER, QUESTION

UNSPACED = "先检查过滤网有没有堵住，然后再重新启动洗碗机。"


def sources_of(reply, *, is_html=False):
    """Of a reply below the question (0), two answers (1 and 2), and one in Chinese (3)."""
    above = [Source(text, False) for text in (QUESTION, MIDDLING_ANSWER, ANSWER, UNSPACED)]
    return quote_sources([outline_of(parse(source)) for source in (*above, Source(reply, is_html))])[-1]


@pytest.mark.parametrize(
    ("reply", "sources"),
    [
        (f"> {ANSWER}\n\nThanks!", (2,)),
        (f"[quote=li]{ANSWER.upper()}[/quote]Thanks!", (2,)),
        ("> then push as usual.\n\nTo which branch?", (2,)),
        (f"> {QUESTION}\n\nYes.\n\n> {MIDDLING_ANSWER}\n\nNo.", (0, 1)),
        (f"> {UNSPACED[:12]}\n\n谢谢", (3,)),
        ("> revert\n\nYes.", (TOO_SHORT,)),
        ("No quote here.", ()),
    ],
)
def test_a_quote_is_traced_to_its_post(reply, sources):
    assert sources_of(reply) == sources


@pytest.mark.parametrize(
    "heading",
    [
        "li wrote:",
        'Originally Posted by li <a href="https://forum.example/showthread.php?p=2#post2">View Post</a>',
    ],
)
def test_a_quote_may_open_with_its_authors_name(heading):
    assert sources_of(f"<blockquote><cite>{heading}</cite>{ANSWER}</blockquote>Thanks!", is_html=True) == (2,)


@pytest.mark.parametrize(
    "reply",
    [
        pytest.param("> The manual says that a revert is the safe way.", id="from elsewhere"),
        pytest.param("> Cheap pills sent to you.\n\nCheap pills sent to you.", id="of its own post"),
        pytest.param("> spins.example", id="a short one with a link"),
        pytest.param("> Pills, Telegram @pillshop", id="a short one with a messenger"),
        pytest.param(f"> {ANSWER} https://spins.example", id="a link slipped in"),
        pytest.param(f"> {ANSWER} Call 1-888-555-0142.", id="a number slipped in"),
        pytest.param(f"> {ANSWER} Cheap pills, no script, on Telegram: @pillshop", id="an advert slipped in"),
    ],
)
def test_a_quote_whose_words_are_not_on_the_page_is_the_posters_own(reply):
    assert sources_of(reply) == (NOT_ON_PAGE,)


def test_only_untraced_quotes_become_excerpts():
    document = parse(Source("> one\n\nYes.\n\n> two\n\n> three", False))
    marked = with_excerpts(document, [1, NOT_ON_PAGE, TOO_SHORT])
    assert [block.kind for block in marked.blocks] == ["quote", "prose", "excerpt", "quote"]
    assert "excerpt" not in [block.kind for block in document.blocks]
