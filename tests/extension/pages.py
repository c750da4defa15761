"""Pages for the extension's tests, and ways to look at what was drawn on them."""

import contextlib

from playwright.sync_api import Error, expect

from tests.support.browsers import TIMEOUT_MS, extension_url, fixture_page, service_worker

expect.set_options(timeout=TIMEOUT_MS)

BADGE = "[data-answersift=badge]"
FOLD = "[data-answersift=fold]"
SUMMARY = "[data-answersift=summary]"
BAR = "[data-answersift=bar]"

# The manifest covers every Stack Exchange host; the readers go by markup.
BREAD_URL = "https://baking.stackexchange.com/questions/7/why-does-my-sourdough-come-out-dense"
BREAD = fixture_page("bread-thread.html")
BREAD_BADGES = 4
BREAD_SPAM = "#answer-102"
BREAD_QUESTION = "How long should the bulk rise take in a cold kitchen?"

SPAM = (
    "<p>Need help with your essay? Buy cheap essays from the best writing service, 100% guaranteed! "
    'Order now at <a href="https://cheap-essays.example/">cheap-essays.example</a> or call our '
    "toll-free helpline on WhatsApp +1 555 010 0142 and get a 50% discount today.</p>"
)
ADVICE = (
    "<p>Warm the dough. A proofing box at 26 °C halves the bulk rise, and the sourdough comes out far less "
    "dense because the yeast has had time to fill it with gas.</p>"
)

STRICT_POLICY = {
    "Content-Security-Policy": "default-src 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
}

# An import map is void once a module has loaded, and ours load from the page's first moment.
BREAD_WITH_IMPORT_MAP = BREAD.replace(
    "</body>",
    """<script type="importmap">{"imports": {"own": "data:text/javascript,window.mapped=true"}}</script>"""
    """<script type="module">import "own";</script></body>""",
)

HIGHLIGHTED = "[...(CSS.highlights.get('answersift-question') ?? [])].map(String)"


def answer_html(number, text):
    """One more answer in the markup of the bread thread."""
    return (
        f'<div class="post" id="answer-{number}" itemprop="suggestedAnswer" itemscope '
        f'itemtype="https://schema.org/Answer"><div class="votes" itemprop="upvoteCount">0</div>'
        f'<div class="text" itemprop="text">{text}</div><div class="byline">'
        f'<span itemprop="author">baker{number}</span></div></div>'
    )


def bread_with(*answers):
    return BREAD.replace("</div>\n</main>", "".join(answers) + "</div>\n</main>")


def discourse_post(number, text):
    return (
        f'<div class="topic-post" data-post-number="{number}"><article id="post_{number}" '
        f'data-post-id="{900 + number}">'
        f'<div class="names"><a data-user-card="user{number}">user{number}</a></div>'
        f'<div class="cooked">{text}</div></article></div>'
    )


def discourse_page(posts):
    return (
        '<meta name="generator" content="Discourse 3.5"><div id="topic-title"><h1><a class="fancy-title">'
        f'Dense sourdough</a></h1></div><div class="post-stream">{"".join(posts)}</div>'
    )


def highlighted(page):
    return [" ".join(text.split()) for text in page.evaluate(HIGHLIGHTED)]


def is_shown(page, selector):
    return page.locator(selector).first.is_visible()


def bar_button(page, name):
    return page.locator(BAR).get_by_role("button", name=name)


def wait_until_drawn(page):
    """The bar is drawn last."""
    page.locator(BAR).wait_for(state="attached")
    return page


def change_settings(context, **changes):
    """Save settings as the popup does, from a page of the extension."""
    return in_extension(context, "shared/settings.js", "saveSettings", changes)


def in_extension(context, module, function, *arguments):
    """Call a function of the extension's in its options page."""
    with context.new_page() as page:
        page.goto(extension_url(context, "options/options.html"))
        call = "async ([module, name, values]) => (await import(`/${module}`))[name](...values)"
        return page.evaluate(call, [module, function, arguments])


def tell_tab(page, message):
    """Send the page's content script a message, as the worker and the popup do."""
    send = (
        "async ([url, message]) => chrome.tabs.sendMessage((await chrome.tabs.query({url}))[0].id, message)"
    )
    return service_worker(page.context).evaluate(send, [page.url, message])


def page_status(page):
    """What the popup is told, or None before the content script listens."""
    with contextlib.suppress(Error):
        return tell_tab(page, {"type": "page-status"})
    return None
