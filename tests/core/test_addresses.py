"""Links and contact details are found however they are spelled, wherever a reader sees or clicks them."""

import pytest

from answersift.features.lure import lure_of
from answersift.text.addresses import contacts_in, digits_of, links_in, replace_addresses, site_of
from answersift.text.document import Link
from answersift.text.parse import Source, parse
from answersift.text.quotes import NOT_ON_PAGE, with_excerpts
from answersift.text.segments import segments_of

LINK = '<a href="https://spins.example/play">free spins</a>'


def hosts_in(text):
    return [link.host for link in links_in(text)]


def lure_in(content, *, is_html):
    """As on a page where none of its quotes stands."""
    document = parse(Source(content, is_html))
    document = with_excerpts(document, [NOT_ON_PAGE for block in document.blocks if block.kind == "quote"])
    return lure_of(document, segments_of(document))


@pytest.mark.parametrize(
    "text",
    [
        "See https://spins.com/a?b=c.",
        "(HTTP://WWW.SPINS.COM)",
        "Go to www.spins.com, then play.",
        "It is on spins.com/play today.",
        "Try SPINS.COM today.",
        "Try spins．com today.",
        "Try spins.\u200bcom today.",
        "请访问spins.com领取奖金",
        "请看https://spins.com，然后重启。",
    ],
)
def test_an_address_is_found(text):
    assert hosts_in(text) == ["spins.com"]


@pytest.mark.parametrize(
    "spelled",
    ["spins (dot) com", "spins[dot]com", "spins[.]com", "spins DOT com", "spins d0t com", "spins . com"],
)
def test_a_spelled_out_address_is_found(spelled):
    assert hosts_in(f"Type {spelled} into your browser.") == ["spins.com"]


@pytest.mark.parametrize(
    "text",
    [
        "Open settings.py and main.rs, then call items.size().",
        "Call logger.info(message) in v2.3.1.",
        "Write to li@spins.com today.",
        "It was in the dot com years.",
        "I stopped. Net income fell.",
    ],
)
def test_files_methods_and_ordinary_words_are_no_addresses(text):
    assert hosts_in(text) == []


@pytest.mark.parametrize(
    "url",
    ["https://github.com@spins.com/", "https://spins.com\\@github.com", "//spins.com:8080/github.com"],
)
def test_a_host_is_the_one_that_a_browser_would_open(url):
    assert Link(url, "").host == "spins.com"


@pytest.mark.parametrize(
    ("host", "site"),
    [("forum.spins.com", "spins.com"), ("a.spins.co.uk", "spins.co.uk"), ("localhost", "localhost")],
)
def test_a_sites_hosts_share_its_name(host, site):
    assert site_of(host) == site


@pytest.mark.parametrize(
    "text",
    [
        "Call +1-888-555-0142 now.",
        "Call 1 (888) 555 0142.",
        "Call 1★888★555★0142",
        "Call 𝟏-𝟖𝟖𝟖-𝟓𝟓𝟓-𝟎𝟏𝟒𝟐",
        "Tel:18885550142",
        "电话18885550142咨询",
    ],
)
def test_a_phone_number_is_found(text):
    assert list(map(digits_of, contacts_in(text).phones)) == ["18885550142"]


@pytest.mark.parametrize(
    "text",
    ["2026-07-01 09:30", "01.07.2026", "192.168.100.200", "3.14159265", "15000-20000", "issues/123456789"],
)
def test_dates_and_other_numbers_are_no_phone_numbers(text):
    assert contacts_in(f"It says {text} there.").phones == []


@pytest.mark.parametrize("address", ["help@spins.com", "help (at) spins (dot) com", "help[at]spins.com"])
def test_an_e_mail_address_is_found(address):
    assert len(contacts_in(f"Write to {address} today.").emails) == 1


@pytest.mark.parametrize(
    "text", ["Add me on WhatsApp", "ＴＥＬＥＧＲＡＭ: @spins", "пишите в личку", "加我微信"]
)
def test_a_messenger_is_found(text):
    assert contacts_in(text).messengers


@pytest.mark.parametrize(
    "text",
    [
        "[free spins](https://spins.example/play)",
        "[url=https://spins.example]free spins[/url]",
        "> Free spins at https://spins.example",
        "Thanks.\n--\nFree spins at https://spins.example",
        "// Get your free spins at https://spins.example",
        "```\nGet your free spins at https://spins.example\n```",
        "Free spins at `spins.example` today.",
    ],
)
def test_a_link_counts_wherever_it_stands_in_text(text):
    assert {link.host for link in lure_in(text, is_html=False).links} == {"spins.example"}


@pytest.mark.parametrize(
    "html",
    [
        pytest.param('Done<a href="https://spins.example">.</a>', id="on a full stop"),
        pytest.param(f"<blockquote>{LINK}</blockquote>", id="in a quote"),
        pytest.param(f'<div class="signature">{LINK}</div>', id="in a signature"),
        pytest.param(f"<code>{LINK}</code>", id="in inline code"),
        pytest.param(f"<pre>{LINK}</pre>", id="in a code block"),
        pytest.param('<a href="https://spins.example/#.png">free spins<img></a>', id="posing as a picture"),
        pytest.param(LINK + "<b>" * 1_000, id="in tangled markup"),
    ],
)
def test_a_link_counts_wherever_it_stands_in_html(html):
    assert {link.host for link in lure_in(html, is_html=True).links} == {"spins.example"}


@pytest.mark.parametrize("target", ["tel:+18885550142", "mailto:help@spins.example"])
def test_a_contact_counts_behind_a_link(target):
    lure = lure_in(f'Tap <a href="{target}">here</a> for help.', is_html=True)
    assert any(lure.contacts) or lure.links


@pytest.mark.parametrize(
    "html",
    [
        '<a href="/t/12">the other thread</a>',
        '<a href="https://pictures.example/1.png"><img src="https://pictures.example/1-small.png"></a>',
        '<pre>client = Client(base="https://api.example/v1", retries=3)\nclient.get("/items");</pre>',
    ],
)
def test_inner_links_pictures_and_real_code_lure_nobody(html):
    assert lure_in(html, is_html=True).links == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See  (spins.com), or http://localhost.", "See  (X), or X."),
        ("a\twww.spins.example/b\nc spins.net", "a\tX\nc X"),
        ("Open main.py: it ends here.", "Open main.py: it ends here."),
    ],
)
def test_replacing_addresses_keeps_all_else(text, expected):
    assert replace_addresses(text, "X") == expected
