"""One text behind both tabs, and one history of it."""

import json

from playwright.sync_api import expect

from tests.paste.layouts import COPIES
from tests.support.local_page import GOOD, QUESTION, SPAM, THREAD, WEAK, authors, part, paste

UNDO, REDO = "ControlOrMeta+z", "ControlOrMeta+Shift+z"


def test_the_split_can_be_corrected_and_undone(page):
    paste(page, f"A (li): {GOOD}\nA (mei): {QUESTION} {WEAK}\nA (essays4u): {SPAM}")
    page.get_by_label("Correct the split").check()
    part(page, "Answer 2").get_by_role("button", name="Make question").click()
    expect(authors(page)).to_have_text(["mei", "li", "essays4u"])

    page.keyboard.press("ControlOrMeta+End")
    for _ in WEAK:
        page.keyboard.press("ArrowLeft")
    page.keyboard.press("ControlOrMeta+Enter")
    expect(part(page, "Question").locator("textarea")).to_have_value(QUESTION)
    expect(part(page, "Answer 1").locator("textarea")).to_have_value(WEAK)

    part(page, "Answer 3").get_by_role("button", name="Remove").click()
    part(page, "Answer 2").get_by_role("button", name="Join above").click()
    expect(page.locator("#split-summary")).to_have_text("Corrected to a question and 1 answer.")
    page.click("#undo")
    expect(authors(page)).to_have_text(["mei", "Answer 1", "li"])

    part(page, "Answer 1").locator("textarea").fill("Use the reflog.")
    expect(page.locator("#results .post").nth(1)).to_contain_text("Use the reflog.")
    page.keyboard.press(UNDO)
    expect(part(page, "Answer 1").locator("textarea")).to_have_value(WEAK)
    expect(part(page, "Answer 1").locator("textarea")).to_be_focused()
    part(page, "Question").get_by_role("button", name="Make answer").click()
    expect(page.locator("#split-summary")).to_have_text("Corrected to 3 answers.")


def test_undo_takes_back_one_word_at_a_time_and_redo_returns_all(page):
    text = page.locator("#text")
    paste(page, THREAD)
    expect(text).to_have_value(THREAD)
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.type("A: Try this")
    page.fill("#draft", "Mine")
    page.click("#clear")
    for before in (
        f"{THREAD}A: Try this",
        f"{THREAD}A: Try this",
        f"{THREAD}A: Try ",
        f"{THREAD}A: ",
        THREAD,
        "",
    ):
        page.keyboard.press(UNDO)
        expect(text).to_have_value(before)
    expect(page.locator("#draft")).to_have_value("")
    expect(page.locator("#undo")).to_be_disabled()
    for _ in range(4):
        page.keyboard.press(REDO)
    page.click("#redo")
    expect(text).to_have_value(f"{THREAD}A: Try this")
    expect(page.locator("#draft")).to_have_value("Mine")
    expect(page.locator("#results .post")).to_have_count(5)


def test_typing_in_the_text_keeps_the_corrections_and_the_details(page):
    paste(page, COPIES["stackexchange"])
    page.get_by_label("Correct the split").check()
    part(page, "Answer 2").locator("textarea").fill("Buy a machine.\nQ: Which?\n## Answer 9")
    page.get_by_label("Text", exact=True).check()
    page.focus("#text")
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.insert_text("Any.\n\n## Answer by ana\nUse rye.")
    expect(authors(page)).to_have_text(["mei", "li", "omar", "ana"])
    with page.expect_download() as download:
        page.click("#save")
    thread = json.loads(download.value.path().read_bytes())["thread"]
    assert thread["title"] == "Why does my sourdough come out flat?"
    assert thread["question"]["comments"][0]["text"] == "Which flour is it?"
    assert [(post.get("score"), post["text"]) for post in thread["answers"][1:]] == [
        (-1, "Buy a machine.\nQ: Which?\n## Answer 9\nAny."),
        (None, "Use rye."),
    ]
    page.get_by_label("Correct the split").check()
    expect(part(page, "Answer 3").locator("textarea")).to_have_value("Use rye.")


def test_any_threads_come_back_whole_from_their_outline(page):
    wrong = page.evaluate(
        r"""async () => {
        const { toOutline, fromOutline } = await import("/page/analyse/outline.js");
        const rows = ["## Answer 1", "\\## Question by x", "### Comment", "# Title", "```", "Q: a", ""];
        let seed = 1, ids = 0;
        const pick = (count) => (seed = (seed * 48271) % 2147483647) % count;
        const some = (most, make) => Array.from({ length: pick(most + 1) }, make);
        const comment = () => ({
            id: `p${ids++}`,
            text: some(4, () => rows[pick(rows.length)]).join("\n").trim(),
            author: [undefined, "li", "A (b): c"][pick(3)],
            score: pick(9),
        });
        const post = () => ({ ...comment(), comments: pick(2) ? [comment(), comment()] : undefined });
        const thread = () => ({ title: ["Why?"][pick(2)], question: post(), answers: some(3, post) });
        return Array.from({ length: 300 }, () => [thread(), ...some(2, thread)]).filter(
            (all) => JSON.stringify(fromOutline(toOutline(all), all)) !== JSON.stringify(all),
        );
        }"""
    )
    assert not wrong[:1]
