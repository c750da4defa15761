"""Drawing the overlay alone, from analyses that each test spells out."""

URL = "https://forum.example/t/thread"
TALL = "<style>.post { min-height: 500px } * { overflow-anchor: none }</style>"
SHOW = """async ({posts, ...rest}) => {
  const { Overlay } = await import("/extension/overlay/index.js");
  window.marks ??= [];
  window.overlay ??= new Overlay(document, { onMark: (...mark) => marks.push(mark) });
  const elements = new Map([...document.querySelectorAll(".post")].map((root) =>
    [root.id, { root, body: root.querySelector(".text") ?? root }]));
  const [question, ...answers] = posts.map(({ id }) => ({ id }));
  const page = { thread: { question, answers }, elements, titleElement: document.querySelector("h1") };
  await overlay.show(page, { posts, ...rest });
}"""


def post(name, text="Some text.", replies=""):
    return f'<div class="post" id="{name}"><b>author</b><div class="text">{text}</div>{replies}</div>'


def verdict(name, label=None, spam=False, questions=(), note=None, said=(), caution=None, **keys):
    quality = {"score": 0.91, "label": label, "reasons": ["Addresses the question"], "note": note}
    asked = {"kind": "direct", "category": "would", "wants": "how-to", "answered_by": None}
    return {
        "id": name,
        "type": "answer",
        "evidence": [{"kind": kind, "post": name, "text": "Some text."} for kind in said],
        "gist": None,
        "repeats": None,
        "quality": quality,
        "spam": {"score": 0, "hidden": spam, "caution": caution, "reasons": ["Reads like an advert"]},
        "questions": [{"text": text, **asked} for text in questions],
        **keys,
    }


def show(page, *verdicts, related=(), best=None, status=None):
    page.evaluate(
        SHOW, {"posts": [verdict("q"), *verdicts], "related": related, "best": best, "status": status}
    )
    return page


def top(page, selector):
    return page.locator(selector).evaluate("element => Math.round(element.getBoundingClientRect().top)")
