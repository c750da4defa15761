"""Dates, counts and post bodies as forums write them."""

import pytest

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
        ("01.03.26", "2026-03-01"),
        ("2026年3月1日", "2026-03-01"),
        ("3 days ago", None),
        ("February 30, 2026", None),
    ],
)
def test_dates(readers, written, expected):
    assert readers.tab.evaluate(CALL, ["dates", "parseDate", [written]]) == expected


@pytest.mark.parametrize(
    ("dates", "language", "day_first"),
    [
        (["03/04/2026", "13/04/2026"], "en", True),
        (["03/04/2026", "03/05/2026"], "fr", False),
        (["03/04/2026"], "en-GB", True),
        (["03/04/2026"], "en-US", False),
    ],
)
def test_a_threads_dates_settle_the_order_of_day_and_month(readers, dates, language, day_first):
    assert readers.tab.evaluate(CALL, ["dates", "writesDayFirst", [dates, language]]) is day_first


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
        ('<div class="quote">Is it?</div>Yes.', "<blockquote>Is it?</blockquote>Yes."),
        ('<img src="/loaf.jpg" alt="A loaf">', '<img alt="A loaf">'),
        ('<span class="MathJax">x2</span><script type="math/tex">x^2</script>', "$x^2$"),
        ('Yes.<div class="signature">My shop</div><ins class="adsbygoogle">Ovens</ins>', "Yes."),
        ("Yes.<script>track()</script><button>Copy</button><div>Advertisement</div>", "Yes."),
    ],
)
def test_bodies(readers, markup, expected):
    assert readers.tab.evaluate(POST_HTML, markup) == expected
