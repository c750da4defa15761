"""Awkward and very large input gets an answer."""

import pytest

from answersift.analyzer.budget import POST_BUDGET, TEXT_BUDGET, readable_sources
from answersift.formats.thread import MAX_REQUEST_BYTES
from answersift.text.nesting import is_too_tangled
from answersift.text.parse import Source
from answersift.text.words import plain_letters
from tests.core.shapes import assert_well_formed
from tests.core.threads import ANSWER, asked_in, questions_in, thread

ASKED = "How do I get out?"
TANGLED_HTML = {
    "deep": "<div>" * 20_000,
    "deep, with an endless entity": "<div>" * 2_000 + f"&#{'9' * 5_000};",
    "end tags in comments": "<div><!--</div>-->" * 5_000,
    "end tags in attributes": '<div title="</div>">' * 5_000,
    "crossed end tags": "<span><div></span>" * 5_000,
    "nested in svg": "<svg>" + "<td></x>" * 5_000 + "</svg>",
    "many attributes": f"<b {' '.join(f'a{number}' for number in range(100_000))}>",
    "link copied into every paragraph": f'<p><a href="http://a.example/{"a" * 100_000}">' + "<p>a" * 10_000,
    "link copied into every block": f'<p><a href="http://a.example/{"a" * 100_000}"></p>'
    + "<div>a</div>" * 5_000,
}
AWKWARD_TEXT = {
    "one long word": "a" * 1_000_000,
    "deep quotes": "> " * 50_000 + "[quote]" * 10_000 + "[/quote]",
    "deep lists": "".join(f"{' ' * depth}- a\n" for depth in range(500)),
    "unclosed links": "[a](http:" * 20_000,
    "dotted names": "ab.cd-" * 10_000,
    "stacked accents": "a" + "\u0301\u0316" * 100_000,
    "right to left": "\u202eمرحبا שלום abc\u202c " * 1_000,
    "control characters": "".join(map(chr, range(32))) * 100,
}


@pytest.mark.parametrize("shape", AWKWARD_TEXT)
def test_one_odd_post_leaves_its_thread_whole(analyzer, shape):
    odd = thread(ANSWER, AWKWARD_TEXT[shape])
    analysis = analyzer.analyze(odd)
    assert_well_formed(analysis, odd)
    assert analysis["posts"][1]["quality"]["label"] in ("good", "fair")


@pytest.mark.parametrize("shape", TANGLED_HTML)
def test_tangled_html_is_read_as_plain_text(analyzer, shape):
    html = f"{TANGLED_HTML[shape]} The end. {ASKED}"
    assert is_too_tangled(html)
    assert asked_in(analyzer, {"html": html}) == [ASKED]


@pytest.mark.parametrize(
    "markup",
    [
        '<p>Some <b>bold</b> text<br><img src="a.png"><a href="http://a.example">a link</a></p>',
        "<ul><li>one<li>two</ul><p>no end tag",
        "<table><tbody><tr><td><i>a</i></td></tr></tbody></table>",
        '<svg><path d="M0 0"/></svg><pre><span class="k">if</span> a &lt; b</pre>',
    ],
)
def test_long_ordinary_html_keeps_its_structure(markup):
    assert not is_too_tangled(markup * 1_000)


def test_a_run_of_ligatures_does_not_swell():
    assert plain_letters("ﬁne") == "fine"
    assert len(plain_letters("\ufdfa" * 10_000)) < 11_000


@pytest.mark.slow
def test_fifty_thousand_questions_in_one_post_are_all_found(analyzer):
    assert len(questions_in(analyzer, "Is it red? " * 50_000)) == 50_000


@pytest.mark.slow
def test_the_most_text_gets_an_analysis_and_a_warning(analyzer):
    analysis = analyzer.analyze(thread(ANSWER, ASKED + "\n" * (MAX_REQUEST_BYTES - 1_000)))
    assert analysis["posts"][2]["questions"][0]["text"] == ASKED
    assert "only the start of its 1 longest" in analysis["warnings"][0]


@pytest.mark.parametrize("unit", ["a", "你", "😀", "\ud83d", "a؟", "<p>", "a\r", "[a]"], ids=ascii)
def test_long_posts_share_the_budget_and_short_ones_stay_whole(unit):
    long = Source(unit * POST_BUDGET, False)
    sources, _ = readable_sources([Source(ANSWER, False), long, long, long])
    short, *shortened = (source.content for source in sources)
    assert short == ANSWER
    assert len(set(shortened)) == 1
    assert 0 < sum(len(text.encode()) for text in shortened) <= TEXT_BUDGET


def test_a_thread_of_hundreds_of_ordinary_posts_is_read_whole():
    sources = [Source(ANSWER * 3, False)] * 500
    assert readable_sources(sources) == (sources, [])
