"""A thread for the tests of the local page and its window, and ways to hand it over as a user would."""

from playwright.sync_api import expect

from tests.support.browsers import TIMEOUT_MS

expect.set_options(timeout=TIMEOUT_MS)

QUESTION = "How do I undo my last commit in Git without losing the changes?"
GOOD = (
    "Run `git reset --soft HEAD~1`. That moves the branch back by one commit and leaves your changes staged, "
    "so you can edit them and commit again. If you have already pushed the commit, use `git revert HEAD` "
    "instead, because it undoes the changes with a new commit and keeps the shared history intact."
)
WEAK = "lol no idea"
SPAM = (
    "Need help with your essay? Call our toll free helpline +1-800-555-0199 or WhatsApp us now! "
    "Best price guaranteed, 50% discount today at https://cheap-essays.example"
)
THREAD = f"Q (mei): {QUESTION}\nA (omar): {WEAK}\nA (li): {GOOD}\nA (essays4u): {SPAM}\n"
BADGES = "#results [data-answersift=badge]"


def as_web_page(extra=""):
    """The thread in schema.org markup, which the text splitter alone could not read."""

    def post(author, text):
        return (
            f'<span itemprop="author" itemscope itemtype="https://schema.org/Person">'
            f'<span itemprop="name">{author}</span></span><div itemprop="text"><p>{text}</p></div>'
        )

    answers = "".join(
        f'<div itemprop="suggestedAnswer" itemscope itemtype="https://schema.org/Answer">{post(*answer)}</div>'
        for answer in [("omar", WEAK), ("li", GOOD + extra), ("essays4u", SPAM)]
    )
    return (
        '<div itemscope itemtype="https://schema.org/QAPage">'
        '<div itemprop="mainEntity" itemscope itemtype="https://schema.org/Question">'
        f'<h1 itemprop="name">Undoing a commit</h1>{post("mei", QUESTION)}{answers}</div></div>'
    )


def paste(page, text, html=None):
    """Through the real clipboard."""
    page.evaluate(
        "types => navigator.clipboard.write([new ClipboardItem(types)])",
        {"text/plain": text, **({"text/html": html} if html else {})},
    )
    page.keyboard.press("ControlOrMeta+v")


def drop(page, name, content):
    """`content` is bytes, or text to be saved as UTF-8."""
    transfer = page.evaluate_handle(
        """([name, content]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(content)], name));
            return transfer;
        }""",
        [name, list(content.encode() if isinstance(content, str) else content)],
    )
    page.dispatch_event("main", "drop", {"dataTransfer": transfer})


def highlighted(page):
    page.wait_for_function("() => CSS.highlights.has('answersift-question')")
    return page.evaluate("[...CSS.highlights.get('answersift-question')].map(String)")


def expect_analysed(page):
    """THREAD is on show with its answer badged, its spam folded and its question highlighted."""
    posts = page.locator("#results .post")
    expect(posts.nth(2).locator("[data-answersift=badge] button").first).to_be_visible()
    expect(posts.nth(3).locator("[data-answersift=fold] button").first).to_be_visible()
    expect(posts.nth(3).locator(".prose")).to_be_hidden()
    assert QUESTION in highlighted(page)


def authors(page):
    return page.locator("#results .post .author")


def part(page, name):
    """A post's group of controls under "Correct the split"."""
    return page.get_by_role("group", name=name, exact=True)
