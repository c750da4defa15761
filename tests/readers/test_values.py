"""Dates, counts and post bodies as forums write them."""

from datetime import UTC, datetime

import pytest

from answersift.formats.thread import Post
from answersift.text.dates import posting_times

CALL = "async ([file, name, args]) => (await import(`/extension/reader/${file}.js`))[name](...args)"
POST_HTML = """async (html) => {
  const { postHtml } = await import("/extension/reader/post-html.js");
  return postHtml(parse(`<body>${html}`).body, "https://forum.example/topic/101");
}"""


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("2026-03-01T10:30:00.250+08:00", "2026-03-01T02:30:00Z"),
        ("1772361000", "2026-03-01T10:30:00Z"),
        ("Sun Mar 01, 2026 12:05 am", "2026-03-01T00:05:00"),
        ("1st March 2026 at 3:30 PM GMT-5", "2026-03-01T20:30:00Z"),
        ("1. März 2026, 10:30", "2026-03-01T10:30:00"),
        ("1 de marzo de 2026", "2026-03-01"),
        ("01.03.26", "01.03.26"),
        ("Sent 03/04/2026 at 9:05 pm", "03/04/2026 21:05:00"),
        ("45/67/2026", None),
        ("2026年3月1日", "2026-03-01"),
        ("3 days ago", None),
        ("February 30, 2026", None),
    ],
)
def test_dates(readers, written, expected):
    assert readers.tab.evaluate(CALL, ["dates", "findDate", [written]]) == expected


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["Posted 03/04/2026, 9:05 pm", "on 13/04/2026"], ["2026-04-03T21:05", "2026-04-13T00:00"]),
        (["03-04-26 10:00 GMT+2", "03-14-26"], ["2026-03-04T08:00", "2026-03-14T00:00"]),
        (["03/04/2026", "07/11/2026"], [None, None]),
    ],
)
def test_the_daemon_settles_the_order_of_day_and_month(readers, written, expected):
    found = [readers.tab.evaluate(CALL, ["dates", "findDate", [date]]) for date in written]
    times, _ = posting_times([Post(id=date, text="", created=date) for date in found])
    assert [time and f"{datetime.fromtimestamp(time, UTC):%Y-%m-%dT%H:%M}" for time in times] == expected


@pytest.mark.parametrize(
    ("written", "expected"),
    [("1,234 posts", 1234), ("1.234", 1234), ("−3", -3), ("14.8k", 14800), ("1.2 万", 12000), ("Vote", None)],
)
def test_counts(readers, written, expected):
    assert readers.tab.evaluate(CALL, ["numbers", "parseCount", [written]]) == expected


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<a href="../faq" onclick="go()">FAQ</a>', '<a href="https://forum.example/faq">FAQ</a>'),
        (
            '<div class="bbcode_code">if a &lt; b:<br>  go()</div>',
            "<pre><code>if a &lt; b:\n  go()</code></pre>",
        ),
        (
            '<div class="code"><table><tr><td class="linenos"><pre>1</pre><td><pre>go()</pre></table></div>',
            "<pre><code>go()</code></pre>",
        ),
        ('<div class="quote">Is it?</div>Yes.', "<blockquote>Is it?</blockquote>Yes."),
        (
            '<div class="myQuoteBox"><div class="quote-text">Is it?</div></div>',
            "<blockquote><div>Is it?</div></blockquote>",
        ),
        ('<div class="js-selectToQuote">Yes.</div>', "<div>Yes.</div>"),
        (
            "<div><b>Quote:</b><div>Is it?</div></div>",
            "<blockquote><b>Quote:</b><div>Is it?</div></blockquote>",
        ),
        ('<div class="spoiler" role="button">Yes.</div>', "<div>Yes.</div>"),
        (
            '<a href="/leaving?target=https%3A%2F%2Fshop.example%2F">Ovens</a>',
            '<a href="https://shop.example/">Ovens</a>',
        ),
        ('<img src="/loaf.jpg" alt="A loaf">', '<img alt="A loaf">'),
        ('<span class="MathJax">x2</span><script type="math/tex">x^2</script>', "$x^2$"),
        ('Yes.<div class="signature">My shop</div><ins class="adsbygoogle">Ovens</ins>', "Yes."),
        ("Yes.<script>track()</script><button>Copy</button><div>Advertisement</div>", "Yes."),
    ],
)
def test_bodies(readers, markup, expected):
    assert readers.tab.evaluate(POST_HTML, markup) == expected


@pytest.mark.parametrize(
    "markup",
    [
        "<blockquote><p><b>Edit:</b> this no longer works.</p></blockquote><s>Use the old flag.</s>",
        '<blockquote>See <a href="https://shop.example/">this</a></blockquote>',
        'It works<a href="https://shop.example/">.</a>',
        '<pre><code>get <a href="https://shop.example/">it</a></code></pre>',
        '<a href="https://other.example/out?to=https://forum.example/">Here</a>',
    ],
)
def test_edit_notes_and_every_link_are_kept(readers, markup):
    assert readers.tab.evaluate(POST_HTML, markup) == markup
