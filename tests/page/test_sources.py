"""Rich copies and saved files."""

import pytest
from playwright.sync_api import expect

from tests.support.local_page import GOOD, QUESTION, THREAD, as_web_page, authors, drop, paste

AUTHORS = ["mei", "omar", "li", "essays4u"]
REDDIT_TEXT = f"""r/git • 2d ago
mei
Undoing a commit
{QUESTION}
 Upvote 8  Downvote  2 Go to comments   Share
li
• 2d ago
Use a soft reset.
 Upvote 93  Downvote  Reply  Award  Share
omar
• 1d ago
Use revert.
 Upvote 4  Downvote  Reply  Award  Share
"""


def reddit_html(*texts):
    """As Chromium copies web components: their shadow trees, with the content inside its slots."""
    bodies = [text and f'<div slot="comment"><p>{text}</p></div>' for text in texts]
    comments = "".join(
        f'<shreddit-comment author="{author}" thingid="t1_{author}" score="{score}"><details open>'
        f'<summary>{author}</summary><slot name="comment">{body}</slot>'
        "<button>Upvote</button> <button>Reply</button> <button>Share</button></details></shreddit-comment>"
        for author, score, body in zip(("li", "omar"), (93, 4), bodies, strict=True)
    )
    return (
        '<shreddit-post view-context="CommentsPage" id="t3_1" author="mei" domain="self.git">'
        '<slot name="title"><h1 slot="title">Undoing a commit</h1></slot>'
        f'<slot name="text-body"><div slot="text-body"><p>{QUESTION}</p></div></slot>'
        f"</shreddit-post>{comments}"
    )


def test_rich_text_is_read_by_the_readers_and_shown_as_its_posts(page):
    paste(
        page, ".menu { color: red }\nNot in any post", f"<style>.menu {{ color: red }}</style>{as_web_page()}"
    )
    expect(authors(page)).to_have_text(AUTHORS)
    expect(page.locator("#split-summary")).to_contain_text("markup")
    text = page.input_value("#text")
    assert text.startswith(f"# Undoing a commit\n## Question by mei\n{QUESTION}\n")
    assert GOOD in text
    assert "color" not in text
    expect(page.locator("#left-out-lines")).to_contain_text("Not in any post")


def test_rich_text_that_holds_no_thread_is_split_as_plain_text(page):
    paste(page, THREAD, "".join(f"<p>{line}</p>" for line in THREAD.splitlines()))
    expect(authors(page)).to_have_text(AUTHORS)


def test_markup_with_no_plain_text_brings_no_styles(page):
    paste(page, "", f"<style>p {{ color: red }}</style><p>{QUESTION}</p>")
    expect(page.locator("#text")).to_have_value(QUESTION)


@pytest.mark.parametrize(
    ("texts", "origin"),
    [(("Use a soft reset.", "Use revert."), "markup"), (("", ""), "Read as")],
    ids=["whole", "empty slots"],
)
def test_a_copy_from_reddit_brings_no_buttons(page, texts, origin):
    paste(page, REDDIT_TEXT, reddit_html(*texts))
    expect(authors(page)).to_have_text(["mei", "li", "omar"])
    expect(page.locator("#split-summary")).to_contain_text(origin)
    expect(page.locator("#results .post").nth(1)).to_contain_text("93 votes")
    expect(page.locator("#results .post").nth(2)).to_contain_text("Use revert.")
    assert "Share" not in page.inner_text("#results")


@pytest.mark.parametrize(
    ("declaration", "encoding", "words"),
    [
        ("", "utf-8", "déjà 昆明"),
        ('<meta charset="gbk">', "gbk", "昆明"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=windows-1251">', "cp1251", "Привет"),
        (f"<!-- {'x' * 3000} --><META CHARSET=ISO-8859-1>", "cp1252", "déjà “vu”"),
        ('<meta charset="iso-2022-jp">', "iso2022_jp", "こんにちは"),
        ('<meta charset="gbk">', "utf-8", "昆明"),
        ("", "utf-16", "déjà"),
    ],
    ids=["none", "gbk", "http-equiv", "late", "7-bit", "converted", "utf-16"],
)
def test_a_saved_page_is_read_in_its_charset(page, declaration, encoding, words):
    drop(page, "saved.HTM", (declaration + as_web_page(words)).encode(encoding))
    expect(authors(page)).to_have_text(AUTHORS)
    expect(page.locator("#results .post").nth(2)).to_contain_text(words)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_dropped_text_file_is_read(page, encoding):
    drop(page, "notes.txt", THREAD.replace("\n", "\r\n").encode(encoding))
    expect(authors(page)).to_have_text(AUTHORS)


@pytest.mark.parametrize(
    ("name", "encoding", "cause"),
    [
        ("news.html", "utf-8", "No thread was found"),
        ("scan.pdf", "utf-8", "not a text file"),
        ("notes.txt", "cp1252", "not UTF-8"),
    ],
)
def test_an_unusable_file_is_named(page, name, encoding, cause):
    drop(page, name, "<p>The café is open.</p>".encode(encoding))
    expect(page.locator("#alert")).to_contain_text(cause)
    expect(page.locator("#alert")).to_contain_text(name)
