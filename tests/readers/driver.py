"""Runs the extension's readers in an offline Chromium."""

import re
from contextlib import contextmanager
from urllib.parse import urljoin

from selectolax.lexbor import LexborHTMLParser

from tests.support.browsers import chromium, open_page, serve_extension_files

LOAD = """async () => {
  const modules = ["index", "assemble", "detect", "reparse", "generic/index", "platforms/index"];
  const loaded = await Promise.all(modules.map((name) => import(`/extension/reader/${name}.js`)));
  window.reader = Object.assign({}, ...loaded);
  window.parse = (html) => new DOMParser().parseFromString(html, "text/html");
}"""
READ = """([html, url]) => {
  const document = parse(html);
  const page = reader.readPage(document, url);
  return page && {
    thread: page.thread,
    reader: page.reader,
    drawable: [...page.elements.keys()],
    detected: reader.mayHoldThread(document, url),
  };
}"""
READ_GENERIC = """([html, url]) => {
  const document = reader.withSwallowedMarkup(parse(html));
  const finding = reader.finish(reader.readGeneric(document, url));
  return finding && reader.finish(reader.assemble(finding, url)).thread;
}"""
BLOCKS = "p, div, br, li, tr, td, pre, blockquote, h1, h2, h3, h4, h5, h6, dt, dd, hr"


class Readers:
    """A tab in which `reader` holds the readers' exports, and `parse` makes a DOMParser document."""

    def __init__(self, browser):
        self.browser = browser
        self.tab = self.open("https://readers.test/", "<!doctype html><title>Readers</title>")

    def open(self, url, html):
        """A tab that shows `html`, with the readers loaded and the page's own scripts blocked."""
        policy = f"default-src 'none'; script-src {urljoin(url, '/extension/')}"
        # A saved page's own policy may forbid the readers' modules.
        html = re.sub(r'(?i)<meta http-equiv="Content-Security-Policy"[^>]*>', "", html)
        tab = open_page(self.browser, url, html, {"Content-Security-Policy": policy})
        serve_extension_files(tab)
        tab.evaluate(LOAD)
        return tab

    def page(self, html, url):
        """The thread, its reader's name, the posts that have elements and the quick check's verdict."""
        return self.tab.evaluate(READ, [html, url])

    def thread(self, html, url):
        return self.tab.evaluate("([html, url]) => reader.readThread(parse(html), url)", [html, url])

    def generic_thread(self, html, url):
        """The thread as read with the platform and schema.org readers off."""
        return self.tab.evaluate(READ_GENERIC, [html, url])


@contextmanager
def running_readers():
    with chromium() as browser:
        yield Readers(browser)


def posts_of(thread):
    """The posts that the page holds: a later page has no opening post."""
    if thread is None:
        return []
    return thread["answers"] if thread.get("partial") else [thread["question"], *thread["answers"]]


def text_of(post):
    tree = LexborHTMLParser(post["html"])
    for block in tree.css(BLOCKS):
        block.insert_before(" ")
        block.insert_after(" ")
    return " ".join(tree.body.text().split())
