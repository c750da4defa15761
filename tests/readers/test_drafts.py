"""What the user is writing is never read."""

import pytest

from tests.readers.driver import posts_of, text_of
from tests.readers.samples import ANSWERS, QUESTION, names_in, sample

DRAFT = "DRAFT: I was about to write something that I might regret."
# The last post is copied, with a draft for its text, and handed to the case's own code as `copy` and `body`.
WITH_DRAFT = """([html, url, change, draft]) => {
  const document = parse(html);
  const page = reader.readPage(document, url);
  const last = page.elements.get(page.thread.answers.at(-1).id);
  last.body.setAttribute("data-body", "");
  const copy = last.root.cloneNode(true);
  const body = copy.matches("[data-body]") ? copy : copy.querySelector("[data-body]");
  body.textContent = draft;
  for (const element of [copy, ...copy.querySelectorAll("*")]) {
    for (const attribute of element.attributes) attribute.value = attribute.value.replace("103", "104");
  }
  last.root.after(copy);
  const box = Object.assign(document.createElement("div"), { className: "reply-editor" });
  const field = document.createElement("textarea");
  const changes = {
    preview: () => copy.classList.add("js-postPreview"),
    editing: () => copy.classList.add("editing"),
    editable: () => copy.setAttribute("contenteditable", "true"),
    composer: () => (copy.replaceWith(box), box.append(field, copy)),
    inline: () => (copy.remove(), last.body.append(box), box.append(field, draft)),
  };
  changes[change]();
  return reader.readThread(document, url);
}"""


@pytest.mark.parametrize("name", names_in("platforms", "schema-org", "generic"))
def test_no_reader_takes_a_draft_for_a_post(readers, name):
    page = sample(name)
    for change in ("preview", "editing", "editable", "composer", "inline"):
        thread = readers.tab.evaluate(WITH_DRAFT, [page.html, page.url, change, DRAFT])
        assert list(map(text_of, thread["answers"])) == ANSWERS, change


@pytest.mark.parametrize("name", ["ql-editor", "has-preview", "link-preview", "tag-draft", "post-preview"])
def test_published_posts_with_such_names_are_still_read(readers, name):
    page = sample("generic/cards")
    thread = readers.thread(page.html.replace('"words"', f'"words {name}"'), page.url)
    assert list(map(text_of, posts_of(thread))) == [QUESTION, *ANSWERS]
