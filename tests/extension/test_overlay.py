"""The overlay alone, in a real browser, drawing analyses that each test spells out."""

import random
import re

import pytest

from tests.extension.overlay_alone import TALL, post, show, top, verdict
from tests.extension.pages import BADGE, BAR, FOLD, bar_button, expect, highlighted, is_shown
from tests.support.daemon import wait_for

CONTRAST = """(element) => {
  const luminance = (colour) => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const pixel = canvas.getImageData(0, 0, 1, 1).data;
    const [r, g, b] = [...pixel].map((v) => ((v / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const { color, backgroundColor } = getComputedStyle(element);
  return luminance(color) / luminance(backgroundColor);
}"""


def test_a_badge_gives_its_reasons_on_hover_and_on_focus(load):
    clipping = "<style>.post { overflow: hidden; transform: scale(1) }</style>"
    page = show(load(clipping, post("a")), verdict("a", "good"))
    badge = page.get_by_role("button", name="Good answer", exact=True)
    reason = page.get_by_text("Addresses the question")
    expect(badge).to_have_text("Good answer")
    expect(badge).to_have_accessible_description("Addresses the question")
    badge.hover()
    assert 0 < top(page, "[part~=card]") - top(page, "[part~=badge]") < 30
    expect(page.locator("[part~=card]")).not_to_contain_text("%")
    reason.hover()
    page.mouse.move(0, 0)
    expect(reason).to_have_count(0)
    page.keyboard.press("Tab")
    expect(reason).to_be_in_viewport(ratio=1)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.evaluate("marks") == [["a", True]]
    page.keyboard.press("Escape")
    expect(reason).to_have_count(0)
    expect(badge).to_be_focused()


def test_a_null_label_draws_no_badge_and_the_bar_says_why(load):
    page = show(load(post("a")), verdict("a", note="Only English is judged."))
    expect(page.locator(BADGE)).to_have_count(0)
    expect(page.locator(BAR).get_by_role("note", name="Only English is judged.")).to_be_visible()


def test_among_badges_the_bar_counts_the_replies_without_one(load):
    page = show(load(post("a"), post("b")), verdict("a", note="It has no text."), verdict("b", "good"))
    expect(page.locator(BAR).get_by_role("note", name="It has no text.")).to_have_text("1 not rated")


def test_verdicts_differ_in_words_and_shape_and_their_colours_follow_the_page(load):
    kinds = ["worked", "failed", "outdated", "disputed"]
    page = load(*map(post, ["q", *kinds, "best", "caution", "good", "spam"]))
    others = [verdict("best"), verdict("caution", caution="A scam"), verdict("good", "good")]
    show(page, *(verdict(k, said=[k]) for k in kinds), *others, verdict("spam", spam=True), best="best")
    badges = page.locator("[part~=badge]")
    expect(badges).to_have_text([*map(str.title, kinds), "Best answer", "Caution", "Good answer"])
    shapes = badges.evaluate_all("(all) => all.map((badge) => getComputedStyle(badge, '::before').clipPath)")
    assert len(set(shapes)) == 7
    solid = page.locator("[part~=best], [part~=caution]").all()
    widgets = page.locator(
        "[part~=badge]:not([part~=best], [part~=caution]), [part~=fold], [part~=bar-row]"
    ).all()
    assert (len(solid), len(widgets)) == (2, 7)
    assert all(widget.evaluate(CONTRAST) > 4.5 for widget in solid)
    assert all(widget.evaluate(CONTRAST) < 1 / 4.5 for widget in widgets)
    page.add_style_tag(content="body { background: #111; color: #ccc }")
    assert all(widget.evaluate(CONTRAST) > 4.5 for widget in widgets)
    assert all(widget.evaluate(CONTRAST) < 1 / 4.5 for widget in solid)


@pytest.mark.parametrize("gist", ["Some text.", "Restart it."])
def test_the_summary_gives_the_sentence_that_says_it_worked_once(load, gist):
    best = verdict("a", "good", said=["worked"], gist=gist)
    page = show(load(post("q"), post("a")), best, best="a", status="solved")
    summary = page.get_by_role("region", name="Summary of the thread")
    expect(summary).to_contain_text("Worked for")
    assert summary.inner_text().count("Some text.") == 1


def test_hostile_page_css_changes_nothing(load):
    def draw(css):
        page = load(f"<style>{css}</style>", post("a"), post("s"))
        show(page, verdict("a", "good"), verdict("s", spam=True), best="a")
        box = page.locator("[part~=badge]").bounding_box()
        assert not is_shown(page, "#s .text")
        assert page.evaluate("getComputedStyle(document.querySelector('#s .text')).display") == "block"
        expect(bar_button(page, "Best answer")).to_be_visible()
        return round(box["width"]), round(box["height"])

    assert draw("") == draw(
        "* { font: italic 40px/3 serif !important; letter-spacing: 9px !important; text-indent: 50px }"
        "button, span, nav, #a .text > *, #s [hidden] { display: none !important }"
        ":not(:defined) { visibility: hidden !important } #s .text { content-visibility: visible !important }"
    )


def test_the_pages_text_is_unchanged_to_scripts_copying_and_find(load):
    page = load(post("q"), post("a", "<p>First. How <b>do</b> I start?</p>"), post("b", "<pre>code</pre>"))
    page.evaluate("window.nodes = [...document.querySelector('p').childNodes]")
    read = """() => (getSelection().selectAllChildren(document.body),
      [String(getSelection()).trim(), document.body.innerText,
       nodes.map((n) => n.isConnected && n.textContent)])"""
    before, html = page.evaluate(read), page.inner_html("body")
    show(page, verdict("a", "good", questions=["How do I start?"]), verdict("b", "poor"), status="open")
    assert page.evaluate(read) == before
    find = "(text) => (getSelection().removeAllRanges(), find(text))"
    found = [page.evaluate(find, text) for text in ["First", "Good answer", "Best answer"]]
    assert found == [True, False, False]
    page.evaluate("overlay.clear()")
    assert (page.inner_html("body"), page.evaluate("CSS.highlights.size")) == (html, 0)


def test_text_from_posts_stays_text(load):
    markup = "Why is <img src=x onerror=alert(1)> shown?"
    page = load(post("q"), post("a", markup.replace("<", "&lt;")))
    said = [{"kind": "outdated", "post": "a", "text": markup}]
    show(page, verdict("a", questions=[markup], gist=markup, evidence=said), best="a", status="solved")
    page.locator("[part~=badge]").focus()
    expect(page.locator("[part~=gist], [part~=warning], [part~=evidence]")).to_contain_text([markup] * 3)
    bar_button(page, "List the questions").click()
    expect(page.locator("[part~=question-link]")).to_have_text(markup)
    expect(page.locator("img")).to_have_count(0)


def test_an_open_card_follows_its_badge(load):
    page = show(load(post("s", "Line.<br>" * 9), post("a")), verdict("s", spam=True), verdict("a", "good"))
    page.locator("[part~=badge]").focus()

    def gap():
        return top(page, "[part~=card]") - top(page, "[part~=badge]")

    before = gap()
    page.evaluate("overlay.run('toggle-hidden')")
    assert wait_for(lambda: gap() == before, "the card to follow")


QUESTION_LAYOUTS = {
    "siblings": post("q") + post("a"),
    "nested": post("q", replies=post("a")),
    "columns": f'<div style="display: flex"><i>avatar</i>{post("q")}</div>{post("a")}',
    "table": '<table width="100%"><tr class="post" id="q"><td>me<td class="text">Why?'
    '<tr class="post" id="a"><td>you<td class="text">Because.</table>',
    "no question": '<table><tr class="post" id="a"><td>you<td class="text">Because.</table>',
}


@pytest.mark.parametrize("layout", QUESTION_LAYOUTS)
def test_the_summary_stands_between_question_and_replies_and_shifts_no_column(load, layout):
    page = load(QUESTION_LAYOUTS[layout])
    before = page.locator("#a .text").bounding_box()["x"]
    show(page, verdict("a", gist="Because. " * 99), best="a", status="answered")
    box = page.locator("[part=summary]").bounding_box()
    assert box["width"] > 400 and box["y"] + box["height"] <= top(page, "#a .text")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    # A table shares out its spare width by what its cells hold.
    assert layout == "table" or abs(page.locator("#a .text").bounding_box()["x"] - before) < 1


@pytest.mark.parametrize("offset", [100, 900])
def test_the_summary_does_not_move_the_reply_being_read(load, offset):
    page = load(TALL, post("q", "Line.<br>" * 30), post("a", "Line.<br>" * 90), post("b"))
    page.evaluate("(offset) => scrollTo(0, a.offsetTop + offset - 200)", offset)
    before = top(page, "#a .text")
    show(page, verdict("a", gist="Do this."), verdict("b"), best="a", status="answered")
    assert page.locator("[part=summary]").count() == 1
    assert top(page, "#a .text") == before


def test_a_page_of_our_own_remembers_the_choices_made_in_the_overlay(load):
    def draw():
        return show(
            page, verdict("a", "good"), verdict("b", "aside", type="chatter"), best="a", status="solved"
        )

    page = load(post("q"), post("a"), post("b"))
    draw().get_by_role("switch", name="Answers only").click()
    page.get_by_role("button", name="AnswerSift summary").click()
    page.reload()
    expect(draw().get_by_role("button", name="AnswerSift summary")).to_have_attribute(
        "aria-expanded", "false"
    )
    assert not is_shown(page, "#b .text")


def test_a_post_being_edited_gets_no_badge(load):
    page = show(load(f"<div contenteditable>{post('a')}</div>"), verdict("a", "good"))
    expect(page.locator(BADGE)).to_have_count(0)


def test_scripts_cannot_mark_and_the_page_hears_no_clicks(load):
    page = show(load(post("s")), verdict("s", spam=True))
    page.evaluate("void (s.onclick = () => marks.push('page'))")
    page.get_by_role("button", name="Not spam").dispatch_event("click")
    page.get_by_role("button", name="Not spam").click()
    assert page.evaluate("marks") == [["s", False]]


@pytest.mark.parametrize("scroller", ["", "<div style='height: 90vh; overflow: auto'>"])
def test_the_text_being_read_does_not_move(load, scroller):
    page = load(TALL, scroller, *(post(f"a{n}", "<pre>code</pre>" * 40) for n in range(8)))
    page.evaluate("a5.querySelectorAll('pre')[3].scrollIntoView()")
    before = top(page, "#a5 pre >> nth=3")
    show(page, *(verdict(f"a{n}", "good", spam=n in (1, 3)) for n in range(8)))
    positions = [top(page, "#a5 pre >> nth=3")]
    for script in ["overlay.run('toggle-hidden')"] * 2 + ["overlay.clear()"]:
        page.evaluate(script)
        positions.append(top(page, "#a5 pre >> nth=3"))
    assert positions == [before] * 4


def test_posts_in_view_are_drawn_first(load):
    page = load(TALL, *(post(f"a{n}") for n in range(120)))
    page.evaluate("""() => {
      a100.scrollIntoView();
      new MutationObserver(([first]) => (window.first ??= first.target.parentElement.id))
        .observe(document.body, { childList: true, subtree: true });
    }""")
    show(page, *(verdict(f"a{n}", "good") for n in range(120)))
    assert page.evaluate("first") in ("a99", "a100")
    expect(page.locator(BADGE)).to_have_count(120)


def test_a_cloned_page_gets_no_duplicates_and_no_dead_folds(load):
    page = show(load(post("a"), post("s")), verdict("a", "good"), verdict("s", spam=True))
    page.evaluate("document.body.replaceWith(document.body.cloneNode(true))")
    show(page, verdict("a", "good"), verdict("s", "poor"))
    assert [page.locator(kind).count() for kind in (BADGE, FOLD, BAR)] == [2, 0, 1]
    assert is_shown(page, "#s .text")


def test_the_bar_steps_through_good_answers_and_finds_the_best(load):
    labels = {"a": "good", "b": "poor", "c": "good", "d": "good"}
    page = load(TALL, *map(post, [*labels, "s"]))
    show(page, *(verdict(*pair) for pair in labels.items()), verdict("s", "good", spam=True), best="c")
    reached = page.locator(".post:has([part=landing])")
    visited = []
    for key in ["Enter"] * 4 + ["Shift+Enter"]:
        bar_button(page, "Next of 3 good answers").press(key)
        expect(reached.locator("[part~=badge]")).to_be_in_viewport()
        visited.append(reached.get_attribute("id"))
    assert visited == ["a", "c", "d", "a", "d"]
    expect(bar_button(page, "Next of 3 good answers")).to_be_focused()
    bar_button(page, "Best answer").click()
    expect(page.locator("#c [part~=badge]")).to_be_in_viewport()
    bar_button(page, "Show 1 hidden").click()
    assert is_shown(page, "#s .text")
    bar_button(page, "Hide 1 spam").click()
    assert not is_shown(page, "#s .text")


def test_the_bar_lists_questions_and_links_the_related_ones(load):
    page = load(TALL, post("a", "How do I start?"), post("x"), post("y"), post("b", "How do I begin?"))
    related = [{"a": {"post": "a", "index": 0}, "b": {"post": "b", "index": 0}, "similarity": 0.9}]
    first, second = verdict("a", questions=["How do I start?"]), verdict("b", questions=["How do I begin?"])
    show(page, first, second, related=related)
    bar_button(page, "List the questions").click()
    expect(page.locator("[part~=question-facts]")).to_have_text(["Asks how to do itStill open"] * 2)
    bar_button(page, "Similar: How do I begin?").click()
    expect(page.locator("#b .text")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(page.get_by_role("list")).to_have_count(0)
    bar_button(page, "Next of 2 questions").press("Enter")
    expect(page.locator("#a .text")).to_be_in_viewport()
    expect(page.get_by_role("status")).to_have_text("How do I start? Still open")


@pytest.mark.parametrize(
    ("html", "question", "painted"),
    [
        ("<blockquote>Why not?</blockquote><p>Why <i>not</i>?</p>", "Why not?", "P"),
        (
            "<p>What is the value of <b>x²</b> when it tends to zero?",
            "What is the value of $x^2$ when it tends to zero?",
            "P",
        ),
        ("<blockquote>Why not?</blockquote>", "Why not?", "BLOCKQUOTE"),
        ("<p>Something else.</p>", "Why not?", None),
    ],
)  # fmt: skip
def test_a_highlight_lands_on_the_authors_own_sentence(load, html, question, painted):
    page = show(load(post("a", html)), verdict("a", questions=[question]))
    around = "[...CSS.highlights.get('answersift-question') ?? []][0]?.startContainer.parentElement.tagName"
    assert page.evaluate(around) == painted


def test_any_sentence_is_highlighted_exactly_across_any_markup(load):
    generator = random.Random(5)
    words = ["why", "a", "naïve", "😀", "لماذا", "为什么", "x&y", "(1+1)*", "a.b"]
    sentences = [" ".join(generator.choices(words, k=generator.randint(1, 9))) + "?" for _ in range(150)]

    def scatter(character):
        text = (
            generator.choice([" ", "\n  ", "&nbsp;"]) if character == " " else character.replace("&", "&amp;")
        )
        return generator.choice(
            ["{}"] * 5 + ["<b>{}</b>", "<a><i>{}</i></a>", "{}<!---->", "{}<wbr>"]
        ).format(text)

    page = load(post("a", re.sub(".", lambda match: scatter(match[0]), " Filler. ".join(sentences))))
    assert highlighted(show(page, verdict("a", questions=sentences))) == sentences
