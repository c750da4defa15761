"""The overlay on every platform's markup: it hides only what it folds, and leaves the page as it was."""

import re

from tests.support.browsers import ROOT, chromium, serve, serve_extension_files

URL = "https://forum.example/t/1"
ONLY_OUR_SCRIPTS = {"Content-Security-Policy": "script-src https://forum.example/extension/ 'unsafe-eval'"}
FAULTS = """async (url) => {
  const { Overlay } = await import("/extension/overlay/index.js");
  const { readPage } = await import("/extension/reader/index.js");
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet" });
  link.href = "/extension/overlay/overlay.css";
  await new Promise((resolve) => (document.head.appendChild(link).onload = resolve));
  const page = readPage(document, url);
  if (!page?.thread.answers.length) return null;
  const types = ["answer", "chatter", "same-problem", "spam", "answer"];
  const posts = [page.thread.question, ...page.thread.answers].map(({ id }, index) => {
    const type = index ? types[(index - 1) % types.length] : null;
    const spam = { hidden: type === "spam", caution: null, reasons: [] };
    const quality = type && { label: "fair", rank: null, reasons: [] };
    return { id, type, spam, quality, evidence: [], questions: [], gist: "Do this.", repeats: null };
  });
  const honest = posts.filter(({ type }) => !type || type === "answer");
  const seen = () => honest.filter(({ id }) => page.elements.get(id)?.body.checkVisibility()).length;
  const words = (thread) => JSON.stringify(thread, (key, value) => (key === "created" ? null : value));
  const [before, html] = [seen(), document.body.innerHTML];
  const preferences = { load: () => ({ answersOnly: true }) };
  const overlay = new Overlay(document, { onMark() {}, preferences });
  await overlay.show(page, { posts, related: [], status: "solved", best: posts[1].id });
  const summary = document.querySelector("[data-answersift=summary]")?.shadowRoot.firstChild;
  const faults = {
    "an honest post is hidden": seen() !== before,
    "a line is folded": document.querySelector("[data-answersift-folded] [data-answersift=fold]"),
    "no summary": before && !summary?.checkVisibility(),
    "a narrow summary": before && summary?.offsetWidth < 300,
    "the page reads differently": words(readPage(document, url)?.thread) !== words(page.thread),
  };
  overlay.clear();
  faults["the page is not restored"] = document.body.innerHTML !== html;
  return Object.keys(faults).filter((fault) => faults[fault]);
}"""


def faults_on(page, html, url=URL):
    """None where the page holds no replies. With no navigation, the modules load only once."""
    page.set_content(re.sub("<base |Content-Security-Policy", "<wbr ", html, flags=re.I))
    return page.evaluate(FAULTS, url)


def test_no_layout_loses_an_honest_post_or_a_folds_line():
    fixtures = sorted((ROOT / "tests" / "fixtures" / "readers" / "platforms").glob("*.html"))
    with chromium() as context:
        page = context.new_page()
        serve_extension_files(page)
        serve(page, URL, "<!doctype html>", ONLY_OUR_SCRIPTS)
        page.goto(URL)
        faults = {path.name: faults_on(page, path.read_text(encoding="utf-8")) for path in fixtures}
    assert {name: found for name, found in faults.items() if found} == {}
    assert sum(found is not None for found in faults.values()) > 20
