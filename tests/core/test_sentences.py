import pytest

from answersift.text.parse import Source, parse
from answersift.text.segments import sentences_of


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
        "動きません。|どうすればいいですか？|教えてください！",
        "请看https://example.org/a，然后重启。|可以吗？",
        "Is the pipe over 8 ft. long? |Mine is 8 ft. |It leaks.",
        "Does it need approx. 12 in. of space, as in Fig. 2?",
        "Add 2 tbsp. oil and 1 lb. flour. |Is that enough?",
        "Kommt ihr am 2. Mai? |Nach dem 3. Versuch ging es, z.B. mit Nr. 4.",
        "I am 25. |What should I do?",
        "Qu'est-ce qu'il y a ? |Je ne vois rien.",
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


@pytest.mark.parametrize(
    "text",
    [
        "The folder shows a ? when the disk is missing.",
        'Put "?" after the name to make it optional.',
        "Rust has the ? operator for that.",
        "In a pattern, ? matches one letter.",
        "The address ends with a trailing ?.",
    ],
)
def test_a_question_mark_that_is_spoken_of_neither_asks_nor_ends_its_sentence(text):
    [sentence] = sentences_of(parse(Source(text, False)))
    assert sentence.text == text
    assert "?" not in sentence.plain


@pytest.mark.parametrize("question", ["Is it plugged in ?", "Should I take plan A ?", 'Did it say "ready"?'])
def test_a_question_mark_after_a_space_or_a_quote_still_asks(question):
    sentences = sentences_of(parse(Source(f"{question} Mine was not.", False)))
    assert [sentence.plain for sentence in sentences] == [question, "Mine was not."]
