// A thread drawn as a small forum page, for the extension's own overlay to annotate.

/** @import { Analysis, Post, PostAnalysis, Thread } from "/extension/types.js" */

import { Overlay } from "/extension/overlay/index.js";
import { create } from "/extension/shared/ui/dom.js";
import { renderHtml } from "./html.js";
import { filled, renderMarkdown } from "./markdown.js";
import { factsOf, placeName } from "./posts.js";

/** @typedef {{root: HTMLElement, body: HTMLElement, reasons: HTMLElement, drawnFrom: string}} Card */

export class ThreadView {
  /** @type {Map<string, Card>} */
  #cards = new Map();
  #title = create("h2", { className: "thread-title", dir: "auto" });
  #list = create("div", { className: "posts" });
  #overlay;

  /**
   * @param {Element} container
   * @param {Element} barContainer
   */
  constructor(container, barContainer) {
    container.append(create("div", { className: "panel thread" }, this.#title, this.#list));
    this.#overlay = new Overlay(document, { barContainer });
  }

  /**
   * Only posts that changed are drawn again, so typing leaves the rest as they are.
   * @param {Thread} thread
   * @param {Analysis} analysis
   */
  async show(thread, analysis) {
    const title = thread.title ?? "";
    if (this.#title.textContent !== title) this.#title.textContent = title;
    const before = this.#cards;
    this.#cards = new Map();
    for (const [index, post] of [thread.question, ...thread.answers].entries()) {
      const drawnFrom = JSON.stringify([index, post]);
      const old = before.get(post.id);
      const card = old?.drawnFrom === drawnFrom ? old : { ...drawCard(post, index), drawnFrom };
      card.reasons.textContent = reasonsOf(analysis.posts[index]);
      this.#cards.set(post.id, card);
    }
    for (const [id, card] of before) if (this.#cards.get(id) !== card) card.root.remove();
    let next = this.#list.firstChild;
    for (const { root } of this.#cards.values()) {
      if (root === next) next = root.nextSibling;
      else this.#list.insertBefore(root, next);
    }
    await this.#overlay.show({ thread, reader: "pasted", titleElement: this.#title, elements: this.#cards }, analysis);
  }

  /** Forgets which spam was opened, since the next thread uses the same ids. */
  clear() {
    this.#overlay.clear();
    this.#cards = new Map();
    this.#title.textContent = "";
    this.#list.replaceChildren();
  }

  /** @param {string} id */
  visit(id) {
    const root = this.#cards.get(id)?.root;
    root?.scrollIntoView({ block: "start" });
    root?.focus({ preventScroll: true });
  }
}

/**
 * @param {Post} post
 * @param {number} index
 */
function drawCard(post, index) {
  const content = post.html == null ? renderMarkdown(post.text ?? "") : renderHtml(post.html);
  const body = filled(create("div", { className: post.html == null ? "prose typed" : "prose" }), content);
  const facts = [post.author ? placeName(index) : null, ...factsOf(post)].filter(Boolean).join(" · ");
  const byline = create(
    "header",
    {},
    create("bdi", { className: "author" }, post.author ?? placeName(index)),
    create("span", { className: "muted" }, facts),
  );
  const reasons = create("footer", { className: "muted" });
  const root = create("article", { className: index ? "post" : "post question", tabIndex: -1 }, byline, body, reasons);
  return { root, body, reasons };
}

/** @param {PostAnalysis} analysis */
function reasonsOf({ quality, spam }) {
  return quality?.label && !spam.hidden ? quality.reasons.join(" · ") : "";
}
