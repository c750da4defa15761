// An answer's badge, and the card with its score and reasons.

/** @import { Quality } from "../types.js" */

import { button, createHost, markButton, part, setCaption } from "./widgets.js";

export const WORDS = { good: "Good answer", fair: "Fair answer", poor: "Poor answer", aside: "Aside" };
const BOXES = "pre, table, blockquote, aside, figure, details, iframe, video, div";
const CARD_MARGIN = 8;

/** @typedef {Quality & {label: keyof typeof WORDS}} LabelledQuality */

export class Badge {
  /** @type {LabelledQuality | undefined} */
  #quality;
  /** @type {{card: HTMLElement, listeners: AbortController} | undefined} */
  #open;
  #onSpam;

  /**
   * @param {Document} document
   * @param {(() => void) | undefined} onSpam
   */
  constructor(document, onSpam) {
    this.#onSpam = onSpam;
    this.button = button(document, "badge", () => this.#showCard());
    this.frame = part(document, "span", "badge-frame", this.button);
    this.host = createHost(document, "badge", this.frame);
    this.frame.addEventListener("mouseenter", () => this.#showCard());
    this.frame.addEventListener("mouseleave", () => {
      if (!this.frame.querySelector(":focus-visible")) this.#hideCard();
    });
    this.frame.addEventListener("focusin", () => this.#showCard());
    this.frame.addEventListener("focusout", ({ relatedTarget }) => {
      if (!this.frame.contains(/** @type {Node | null} */ (relatedTarget))) this.#hideCard();
    });
  }

  /**
   * @param {Element} body
   * @param {LabelledQuality} quality
   */
  draw(body, quality) {
    if (!body.contains(this.host)) {
      this.#hideCard();
      const line = firstLine(body);
      // Floating beside a code block or quote would narrow it, so there the badge gets a row of its own.
      this.frame.part.toggle("own-row", !line);
      (line ?? body).prepend(this.host);
    }
    this.#quality = quality;
    if (this.host.dataset.label !== quality.label) {
      this.host.dataset.label = quality.label;
      this.button.setAttribute("part", `button badge ${quality.label}`);
    }
    setCaption(this.button, WORDS[quality.label], `${WORDS[quality.label]}, ${scoreInWords(quality)}`);
    this.button.ariaDescription = quality.reasons.join(". ");
  }

  remove() {
    this.#hideCard();
    this.host.remove();
  }

  #showCard() {
    if (this.#open || !this.#quality) return;
    const document = this.host.ownerDocument;
    const card = this.#createCard(this.#quality);
    this.frame.append(card);
    card.showPopover();
    this.#open = { card, listeners: new AbortController() };
    const options = { capture: true, passive: true, signal: this.#open.listeners.signal };
    const follow = () => placeCard(card, this.button);
    document.addEventListener("scroll", follow, options);
    // Posts that open or arrive above the badge move it too.
    const layout = new ResizeObserver(follow);
    layout.observe(document.body);
    options.signal.addEventListener("abort", () => layout.disconnect());
    document.addEventListener(
      "keydown",
      ({ key }) => {
        if (key !== "Escape") return;
        if (card.matches(":focus-within")) this.button.focus();
        this.#hideCard();
      },
      options,
    );
    follow();
  }

  #hideCard() {
    const open = this.#open;
    this.#open = undefined;
    open?.listeners.abort();
    open?.card.remove();
  }

  /** @param {LabelledQuality} quality */
  #createCard(quality) {
    const document = this.host.ownerDocument;
    const fill = part(document, "span", `meter-fill ${quality.label}`);
    fill.style.width = `${quality.score * 100}%`;
    const content = part(
      document,
      "div",
      "surface card",
      part(document, "div", "card-title", WORDS[quality.label]),
      part(document, "div", "muted", scoreInWords(quality)),
      part(document, "div", "meter", fill),
      part(document, "ul", "reasons", ...quality.reasons.map((text) => part(document, "li", "reason", text))),
    );
    const footer = part(document, "div", "card-footer", part(document, "span", "muted", "AnswerSift"));
    if (this.#onSpam) {
      const spam = markButton(document, this.#onSpam);
      setCaption(spam, "Mark as spam");
      footer.append(spam);
    }
    content.append(footer);
    // A popover is drawn above everything, even from a post that clips what overflows it.
    const card = part(document, "div", "card-frame", content);
    card.popover = "manual";
    card.tabIndex = -1;
    return card;
  }
}

/**
 * Never 0 or 100, which would claim a certainty that no model has.
 * @param {Quality} quality
 */
export function percent({ score }) {
  return Math.min(99, Math.max(1, Math.round(score * 100)));
}

/** @param {Quality} quality */
function scoreInWords(quality) {
  return `${percent(quality)}% likely to be a good answer`;
}

/**
 * The element that holds a post's first line of prose, or null if the post opens with a box.
 * Going inside the first paragraph leaves the page's `:first-child` rules matching.
 * @param {Element} element
 * @returns {Element | null}
 */
function firstLine(element) {
  let first = element.firstChild;
  while (first && !isElement(first) && (first.nodeType !== Node.TEXT_NODE || !first.nodeValue?.trim())) {
    first = first.nextSibling;
  }
  if (!first || !isElement(first)) return element;
  if (first.matches("p, h1, h2, h3, h4, h5, h6")) return first;
  if (first.matches("div:only-child")) return firstLine(first);
  return first.matches(BOXES) ? null : element;
}

/**
 * @param {Node} node
 * @returns {node is Element}
 */
function isElement(node) {
  return node.nodeType === Node.ELEMENT_NODE;
}

/**
 * Put the card under the badge, or above it where the window ends.
 * @param {HTMLElement} card
 * @param {Element} badge
 */
function placeCard(card, badge) {
  const { top, right, bottom } = badge.getBoundingClientRect();
  const { width, height } = card.getBoundingClientRect();
  const above = bottom + height > innerHeight - CARD_MARGIN && top > height;
  const left = Math.max(CARD_MARGIN, Math.min(right, innerWidth - CARD_MARGIN) - width);
  card.style.translate = `${Math.round(left)}px ${Math.round(above ? top - height : bottom)}px`;
}
