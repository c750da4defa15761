"""The Analyse view in a real browser, against the real daemon."""

import re
import socket

import pytest
from playwright.sync_api import expect

from tests.paste.layouts import COPIES
from tests.support.local_page import (
    BADGES,
    GOOD,
    QUESTION,
    THREAD,
    WEAK,
    as_web_page,
    authors,
    drop,
    expect_analysed,
    paste,
)


def test_a_pasted_thread_is_ranked_folded_and_highlighted(page):
    paste(page, THREAD.replace("\n", "\r\n"))
    expect(page.locator("#split-summary")).to_have_text("Read as a question and 3 answers.")
    expect(page.locator("#ranking li").first).to_contain_text("li")
    expect_analysed(page)

    page.locator("#results [data-answersift=fold] button").first.click()
    expect(page.locator("#results .prose").last).to_be_visible()

    page.locator("#ranking button").first.click()
    expect(page.locator("#results .post").nth(2)).to_be_focused()


def test_results_follow_typing(page):
    question = "Why does `git status` show **nothing** here?"
    page.keyboard.type(f"Q: {question}")
    expect(page.locator("#results .post")).to_contain_text([question])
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
    expect(page.locator(f"{BADGES} button").first).to_be_visible()
    expect(page.locator("#warnings")).to_contain_text("No question")


def test_each_question_of_a_list_can_be_chosen(page):
    paste(page, f"{THREAD}Q: Which flour suits pizza?\nA (ana): Strong white flour.")
    page.select_option("#thread-choice", index=1)
    expect(authors(page)).to_have_text(["Question", "ana"])


def test_a_paste_into_existing_text_is_an_edit(page):
    page.keyboard.insert_text(f"Q: {QUESTION}\nA: ")
    paste(page, WEAK, as_web_page())
    expect(page.locator("#text")).to_have_value(f"Q: {QUESTION}\nA: {WEAK}")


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
    assert daemon.request("GET", "/v1/workspace").json == {"work": None}
    page.reload()
    expect(page.locator("#text")).to_be_empty()
    expect(page.locator("#empty")).to_be_visible()


def test_the_keyboard_reaches_the_results(page):
    paste(page, THREAD)
    expect(page.locator(f"{BADGES} button").first).to_be_visible()
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.locator(f"{BADGES} button:focus").count():
            break
    expect(page.locator(f"{BADGES} button:focus")).to_have_count(1)


def test_lines_left_out_can_be_read(page):
    paste(page, COPIES["stackexchange"])
    page.get_by_text("lines left out").click()
    expect(page.locator("#left-out-lines")).to_contain_text("Hot Network Questions")
    expect(page.locator("#results .question .comments li")).to_have_text(
        [re.compile("Which flour is it.*li", re.S)]
    )


def test_a_bare_address_gets_advice_and_no_badge(page):
    paste(page, "https://forum.example/t/12")
    expect(page.locator("#alert")).to_contain_text("Open it in your browser")
    expect(page.locator("#output")).to_be_hidden()


def test_text_that_is_not_markdown_keeps_its_characters(page):
    lines = [r"Edit __init__.py in C:\_work &amp; save", "[1]: https://a.example/notes"]
    paste(page, f"Q: {QUESTION}\nA: {lines[0]}\n\n{lines[1]}\n\n3. Third\n4. Fourth")
    answer = page.locator("#results .post").last
    expect(answer).to_contain_text(lines[0])
    expect(answer).to_contain_text(lines[1])
    expect(answer.locator("ol[start='3'] li")).to_have_text(["Third", "Fourth"])
