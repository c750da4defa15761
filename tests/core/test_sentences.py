import pytest

from answersift.text.parse import Source, parse
from answersift.text.sentences import sentences_of


def split(text, *, is_html=False):
    return [sentence.text for sentence in sentences_of(parse(Source(text, is_html)))]


@pytest.mark.parametrize(
    "marked",
    [
        "Use a fast language, e.g. Go or Rust. |Which is simpler?",
        "I asked Dr. Okafor and J. R. Smith. |Neither knew.",
        "Is v2.3.1 newer than 2.10? |I run Python 3.11. |It fails.",
        "It broke.|What now?|Any idea",
        "I run version 8.0.|But the menu is gone.",
        "Import java.util.List and call items.size() first.",
        "The kitchen is at 19 °C. |Dough rises slowly there.",
        "I wrote it in C. |Why is it slow?",
        "It expired in Dec. 2012, see p. 5 of the leaflet.",
        "Bring pens, paper etc. and a ruler. |Is 5 p.m. too late?",
        "It has a fruity (banana?) smell.",
        "Well... maybe not... |What else is there?",
        "Really?! |That is odd.",
        "See https://example.org/a.b?c=d. |Is it down?",
        "Is `a.b ? c : d` valid? |It compiles.",
        "What am I missing?|-I have two contacts.",
        "I came early; nobody was there.",
        "你好吗？|我很好。|为什么?",
    ],
)
def test_sentences_end_at_the_bars(marked):
    assert split(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize(
    "text",
    [
        "1. Is it safe?\n2. Is it fast?",
        "- Is it safe?\n- Is it fast?",
        "1) Is it safe? 2) Is it fast?",
        "1. Is it safe?2. Is it fast?",
        "# Is it safe?\r\nIs it fast?:)",
    ],
)
def test_list_marks_and_faces_are_no_part_of_a_sentence(text):
    assert split(text) == ["Is it safe?", "Is it fast?"]


def test_html_blocks_and_breaks_end_sentences_but_inline_tags_do_not():
    html = "<ul><li>First <i>item</i></li><li>Second</li></ul>One &amp; two<br>Three"
    assert split(html, is_html=True) == ["First item", "Second", "One & two", "Three"]


def test_a_wrapped_line_continues_its_sentence():
    lines = ["Does anybody know whether the night bus still runs on", "public holidays?"]
    assert split("\n".join(lines)) == [" ".join(lines)]
