from hypothesis import given, settings
from hypothesis import strategies as st

from answersift import ThreadError
from answersift.formats.thread import Post, Thread, read_thread
from answersift.text.document import MASK
from answersift.text.parse import Source, parse, usable
from answersift.text.segments import sentences_of
from answersift.text.sentences import split
from answersift.text.words import words_of
from tests.core.shapes import assert_well_formed, seeded
from tests.core.threads import thread

FRAGMENTS = (
    *("How do I fix it?", "I", "e.g.", "v1.2", "1. ", "C.", "Thanks", "x = 1;", "https://a.example/b?c=d"),
    *("<p>", "</p>", "<b>", "<pre>", "<code>", "</code>", "<br>", "<table>", "<!--", "&amp;", "&#xe001;"),
    *('<a href="http://a.example">', "</a>", "```", "[quote]", "[/quote]", "[a](http://b)", "![a](b)", "--"),
    *("That worked!", "a ? in", "am 2. ", "a (dot) net", "+1 888 555 0142", "@li", "> ", "Use git revert."),
    *' \n\t\r.?!;:`>{}()"…؟。՞你ω😀\ud83d\x00\u202e\u0301\ue000\ue001\ue002',
)
texts = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=25).map("".join)
sources = st.builds(Source, texts, st.booleans())
counts = st.none() | st.integers(-(10**15), 10**15)
names = st.sampled_from([None, "", "mei", "li", "q", "a1", "a2", "moderator"])
details = {
    "author": names,
    "created": st.none() | st.floats() | st.datetimes().map(str) | texts,
    "score": counts,
    "accepted": st.none() | st.booleans(),
    "reputation": counts,
    "author_posts": counts,
    "role": names,
    "parent_id": names,
}
posts = st.one_of(st.fixed_dictionaries({key: texts}, optional=details) for key in ("html", "text"))
keys = st.sampled_from([*Thread.__struct_fields__, *Post.__struct_fields__])
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=8,
)


@settings(seeded, max_examples=80)
@given(posts, st.lists(posts, max_size=4), st.none() | texts, st.lists(posts, max_size=2))
def test_every_thread_gets_a_well_formed_analysis(analyzer, question, replies, title, comments):
    if replies:
        replies[0]["comments"] = [{"id": f"c{number}", **each} for number, each in enumerate(comments)]
    valid = thread(*replies, question=question, title=title)
    assert_well_formed(analyzer.analyze(valid), valid)


@settings(seeded, max_examples=150)
@given(keys, json_values)
def test_any_value_in_any_field_is_read_or_refused_in_one_line(key, value):
    try:
        read = read_thread(thread({"text": "Yes", key: value}) | {key: value})
    except ThreadError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert all(isinstance(post.id, str) for post in read.posts)


@settings(seeded, max_examples=300)
@given(sources)
def test_masking_changes_nothing_but_what_it_blanks(source):
    for block in parse(source).blocks:
        assert block.text.strip()
        assert all(shown in (written, MASK) for written, shown in zip(block.text, block.masked, strict=True))


@settings(seeded, max_examples=300)
@given(sources)
def test_sentences_keep_every_letter_in_order(source):
    for block in parse(source).blocks:
        stretches = split(block.text, block.masked)
        assert "".join(text for text, _ in stretches) == block.text
        assert all(sentence.text in text for text, sentence in stretches if sentence)
        kept = "".join(sentence.plain for _, sentence in stretches if sentence)
        assert letters(kept) == letters(block.masked)


def letters(text):
    """Leaves out X, which stands for what is masked."""
    return [character for character in text if character.isalpha() and character != "X"]


@settings(seeded, max_examples=100)
@given(texts)
def test_nothing_in_a_code_block_is_a_sentence(text):
    indented = "\n".join(f"     {line}" for line in text.splitlines())
    assert sentences_of(parse(Source(f"```\n{indented}\n```", False))) == []


@settings(seeded, max_examples=100)
@given(texts)
def test_usable_text_and_its_words_can_be_encoded(text):
    assert len(usable(text).encode().decode()) == len(text)
    assert all(word.encode().split() == [word.encode()] for word in words_of(text))
