// A thread drawn as a small forum page, for the extension's own overlay to annotate.

/** @import { Analysis, Post, PostAnalysis, PostElements, Thread } from "/extension/types.js" */

import { Overlay } from "/extension/overlay/index.js";
import { create } from "/extension/shared/ui/dom.js";
import { factsOf, placeName, postsOf } from "./posts.js";
import { renderHtml, renderMarkdown } from "./render.js";

/** @typedef {{root: HTMLElement, body: HTMLElement, reasons: HTMLElement, comments: [string, PostElements][], drawnFrom: string}} Card */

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
    for (const [index, post] of postsOf(thread).entries()) {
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
    /** @type {Map<string, PostElements>} */
    const elements = new Map([...this.#cards].flatMap(([id, card]) => [[id, card], ...card.comments]));
    await this.#overlay.show({ thread, reader: "pasted", titleElement: this.#title, elements }, analysis);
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
  const body = drawBody(post);
  const facts = [post.author ? placeName(index) : null, ...factsOf(post)].filter(Boolean).join(" · ");
  const byline = create(
    "header",
    {},
    create("bdi", { className: "author" }, post.author ?? placeName(index)),
    create("span", { className: "muted" }, facts),
  );
  const reasons = create("footer", { className: "muted" });
  const root = create("article", { className: index ? "post" : "post question", tabIndex: -1 }, byline, body, reasons);
  const comments = (post.comments ?? []).map(drawComment);
  const list = create("ul", { className: "comments", ariaLabel: "Comments" });
  for (const [, comment] of comments) list.append(comment.root);
  if (comments.length) root.append(list);
  return { root, body, reasons, comments };
}

/**
 * @param {Post} comment
 * @returns {[string, PostElements]}
 */
function drawComment(comment) {
  const body = drawBody(comment);
  const signature = [comment.author, ...factsOf(comment)].filter(Boolean).join(" · ");
  return [comment.id, { root: create("li", {}, body, create("bdi", { className: "muted" }, signature)), body }];
}

/** @param {Post} post */
function drawBody({ html, text }) {
  return create("div", { className: "prose" }, html == null ? renderMarkdown(text ?? "") : renderHtml(html));
}

/** @param {PostAnalysis} analysis */
function reasonsOf({ quality, spam }) {
  return quality?.label && !spam.hidden ? quality.reasons.join(" · ") : "";
}
