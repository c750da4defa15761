"""Harder pages, made from the saved ones, for the generic reader."""

from tests.readers.driver import posts_of
from tests.readers.scoring import annotated_forums, saved_non_threads, saved_threads
from tests.support.browsers import saved_html

NEUTRAL_URL = "https://site.example/12345"
FORUM_URL = "https://forum.example/view.php?id=12345"
THREAD_LIKE_URLS = [
    NEUTRAL_URL,
    "https://site.example/community/12345",
    "https://site.example/topics/what-we-learnt-this-year",
]
MIN_POSTS = 3
READ_DISGUISED = """([html, url, disguise, newUrl]) => {
  const document = reader.withSwallowedMarkup(parse(html));
  const page = reader.readPage(document, url);
  const { question, answers } = page.thread;
  const posts = [question, ...answers].flatMap(({ id }) => page.elements.get(id) ?? []);
  const metadata = "script, link, meta, body [class*=crumb i]:not(:has(h1))";
  for (const element of document.querySelectorAll(metadata)) element.remove();
  for (const element of document.querySelectorAll("[itemtype]")) element.removeAttribute("itemtype");
  document.title = page.thread.title;
  const subjects = ["rye", "spelt", "barley", "oats", "millet", "maize", "rice"];
  if (disguise === "results") {
    for (const [index, { body }] of posts.entries()) {
      const link = `<a href="/topic/${900 + index}">How do I bake with ${subjects[index % 7]}?</a>`;
      body.insertAdjacentHTML("beforebegin", `<div>Posted in ${link}</div>`);
    }
  }
  if (disguise === "article") {
    const text = (grain) => `Bread made with ${grain} keeps well, and needs a little more water. `.repeat(6);
    const sections = subjects.map((grain) => `<h2>All about ${grain}</h2><p>${text(grain)}</p>`).join("");
    posts[0].body.replaceChildren();
    const article = `<h1>A guide to grain</h1><article>${sections}</article><h2>12 comments</h2>`;
    document.title = "A guide to grain";
    document.body.insertAdjacentHTML("afterbegin", article);
  }
  const finding = reader.finish(reader.readGeneric(document, newUrl));
  return finding && reader.finish(reader.assemble(finding, newUrl)).thread;
}"""


def thread_pages():
    """The name, address and HTML of each saved thread with several posts."""
    for entry in saved_threads():
        if entry["posts"] >= MIN_POSTS:
            yield entry["file"], entry["url"], saved_html(entry)
    for forum in annotated_forums():
        yield forum["name"], forum["url"], forum["html"]


def read_disguised(readers, disguise, new_url):
    """Whether each saved thread, without its metadata and at a new address, is read as a thread.

    "results" heads each post with a link to another thread, and "article" puts an article above the posts.
    """
    return {
        name: bool(posts_of(readers.tab.evaluate(READ_DISGUISED, [html, url, disguise, new_url])))
        for name, url, html in thread_pages()
    }


def read_moved_non_threads(readers):
    """Whether each saved page that holds no thread is read as one at an address that suggests one."""
    return {
        f"{entry['file']} at {url}": readers.thread(saved_html(entry), url) is not None
        for entry in saved_non_threads()
        for url in THREAD_LIKE_URLS
    }
