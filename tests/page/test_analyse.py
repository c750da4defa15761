"""The Analyse view in a real browser, against the real daemon."""

import json
import socket

import pytest
from playwright.sync_api import expect

from tests.support.local_page import (
    BADGES,
    GOOD,
    QUESTION,
    SPAM,
    THREAD,
    WEAK,
    as_web_page,
    drop,
    expect_analysed,
    paste,
)

AUTHORS = ["mei", "omar", "li", "essays4u"]


def authors(page):
    return page.locator("#results .post .author")


def part(page, name):
    return page.get_by_role("group", name=name, exact=True)


def test_a_pasted_thread_is_ranked_folded_and_highlighted(page):
    paste(page, THREAD.replace("\n", "\r\n"))
    expect(page.locator("#split-summary")).to_have_text("Read as a question and 3 answers.")
    expect(page.locator("#ranking li").first).to_contain_text("li")
    expect_analysed(page)
    expect(page.locator("#results .post footer").nth(2)).not_to_be_empty()

    page.locator("#results [data-answersift=fold] button").first.click()
    expect(page.locator("#results .prose").last).to_be_visible()

    page.get_by_role("button", name="List the questions").click()
    expect(page.locator("#results-bar [part=tag]").first).to_have_text("how")
    page.locator("#ranking button").first.click()
    expect(page.locator("#results .post").nth(2)).to_be_focused()


def test_results_follow_typing(page):
    question = "Why does `git status` show **nothing** here?"
    page.keyboard.type(f"Q: {question}")
    expect(page.locator("#results .post")).to_have_text([f"Question{question}"])
    page.wait_for_function(
        "() => String([...(CSS.highlights.get('answersift-question') ?? [])][0]).endsWith('?')"
    )
    page.keyboard.insert_text(f"\nA: {GOOD}")
    expect(page.locator(BADGES)).to_have_count(1)
    page.fill("#text", "")
    expect(page.locator("#empty")).to_be_visible()


def test_one_answer_alone_gets_a_verdict(page):
    paste(page, GOOD)
    expect(page.locator("#split-summary")).to_have_text("Read as 1 answer.")
    expect(page.locator(f"{BADGES}[data-label=good] button")).to_be_visible()
    expect(page.locator("#warnings")).to_contain_text("No question")


def test_each_question_of_a_list_can_be_chosen(page):
    paste(page, f"{THREAD}Q: Which flour suits pizza?\nA (ana): Strong white flour.")
    page.select_option("#thread-choice", index=1)
    expect(authors(page)).to_have_text(["Question", "ana"])


def test_rich_text_is_read_by_the_readers(page):
    paste(page, "the same, as plain text", as_web_page())
    expect(authors(page)).to_have_text(AUTHORS)
    expect(page.locator("#split-summary")).to_contain_text("markup")


def test_rich_text_that_holds_no_thread_is_split_as_plain_text(page):
    paste(page, THREAD, "".join(f"<p>{line}</p>" for line in THREAD.splitlines()))
    expect(authors(page)).to_have_text(AUTHORS)


def test_a_paste_into_existing_text_is_an_edit(page):
    page.keyboard.insert_text(f"Q: {QUESTION}\nA: ")
    paste(page, WEAK, as_web_page())
    expect(page.locator("#text")).to_have_value(f"Q: {QUESTION}\nA: {WEAK}")


@pytest.mark.parametrize(
    ("name", "content"),
    [("saved.HTM", as_web_page()), ("notes.txt", f"\ufeff{THREAD}")],
    ids=["page", "text"],
)
def test_a_dropped_file_is_read(page, name, content):
    drop(page, name, content)
    expect(authors(page)).to_have_text(AUTHORS)


@pytest.mark.parametrize(
    ("name", "cause"), [("news.html", "No thread was found"), ("scan.pdf", "not a text file")]
)
def test_an_unusable_file_is_named(page, name, cause):
    drop(page, name, "<p>The weather is fine.</p>")
    expect(page.locator("#alert")).to_contain_text(cause)
    expect(page.locator("#alert")).to_contain_text(name)


def test_too_many_posts_are_refused_and_no_old_result_remains(page):
    paste(page, THREAD)
    expect(page.locator("#output")).to_be_visible()
    page.keyboard.press("ControlOrMeta+a")
    paste(page, THREAD + "A: No.\n" * 5000)
    expect(page.locator("#alert")).to_contain_text("limit of 5,000")
    expect(page.locator("#output")).to_be_hidden()


def test_pasted_markup_runs_nothing_and_loads_nothing(page, daemon):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        # The page's own origin is the one that its content policy would let through.
        markup = "<script>window.ran = true</script>" + "".join(
            f'<img src="{origin}/lure" onerror="window.ran = true">'
            f'<link rel="stylesheet" href="{origin}/lure">'
            f'<link rel="preconnect" href="{origin}"><iframe src="{origin}/lure"></iframe>'
            f'<video src="{origin}/lure"></video><a href="{origin}/lure">a link</a>'
            for origin in (daemon.url, f"http://127.0.0.1:{listener.getsockname()[1]}")
        )
        drop(page, "saved.html", as_web_page(markup))
        page.locator("#results .link").first.click()
        assert page.locator("#results :is(a, img, script, link, iframe, video)").count() == 0
        drop(page, "notes.txt", f"Q (<b>mei</b>): Is this safe?\nA: {markup}")
        expect(page.locator("#results .post").last).to_contain_text("<script>window.ran = true</script>")
        expect(authors(page).first).to_have_text("<b>mei</b>")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert not page.evaluate("window.ran")
    assert all(url.startswith(daemon.url) and "lure" not in url for url in requests)


def test_pasted_text_is_not_stored(page, daemon):
    paste(page, f"{THREAD}A: Ask a zebrafinch.")
    expect(page.locator("#results")).to_contain_text("zebrafinch")
    assert page.evaluate("[Object.keys(localStorage), sessionStorage.length]") == [["session"], 0]
    assert not [
        path for path in daemon.home.rglob("*") if path.is_file() and b"zebrafinch" in path.read_bytes()
    ]
    page.reload()
    expect(page.locator("#text")).to_be_empty()
    expect(page.locator("#empty")).to_be_visible()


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
    part(page, "Question").get_by_role("button", name="Make answer").click()
    expect(page.locator("#split-summary")).to_have_text("Corrected to 3 answers.")


def test_a_draft_is_scored_as_it_changes(page):
    def score_of(draft):
        with page.expect_response(lambda response: draft in (response.request.post_data or "")) as answered:
            page.fill("#draft", draft)
        percent = min(99, max(1, round(100 * answered.value.json()["posts"][-1]["quality"]["score"])))
        expect(page.locator("#draft-verdict .score")).to_have_text(f"{percent}%")
        return percent

    paste(page, QUESTION)
    assert score_of(WEAK) < score_of(GOOD)
    page.fill("#draft", SPAM)
    expect(page.locator("#draft-verdict")).to_contain_text("spam")


def test_results_are_copied_as_markdown_and_saved_as_json(page, daemon):
    paste(
        page, THREAD.replace("omar", "[omar]_<i>").replace(WEAK, "Try <img src=x> or ![this](x), or `<b>`.")
    )
    page.click("#copy")
    expect(page.locator("#copy")).to_have_text("Copied")
    markdown = page.evaluate("navigator.clipboard.readText()")
    assert markdown.startswith("## Ranking\n\n1. li: good, ")
    assert f"> {GOOD}" in markdown
    assert r"## Answer 1 by \[omar\]\_\<i\>" in markdown
    assert r"> Try \<img src=x> or \![this](x), or `<b>`." in markdown
    assert "*Folded as spam.*" in markdown
    assert "cheap-essays.example" not in markdown.split("*Folded")[0]

    with page.expect_download() as download:
        page.click("#save")
    saved = json.loads(download.value.path().read_bytes())
    assert saved["thread"]["answers"][1]["text"] == GOOD
    assert saved["posts"] == daemon.analyze(saved["thread"])["posts"]


def test_the_keyboard_reaches_the_results(page):
    paste(page, THREAD)
    expect(page.locator(f"{BADGES} button").first).to_be_visible()
    for _ in range(2):
        page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Best answer")).to_be_focused()
    for _ in range(12):
        page.keyboard.press("Tab")
        if page.locator("#results [part~=card]").count():
            break
    expect(page.locator("#results [part~=card]")).to_contain_text("likely to be a good answer")
