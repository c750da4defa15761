// A post's badge, which opens its card. A post without a verdict gets three dots in its place.

/** @import { Verdict } from "./verdicts.js" */

import { firstLine } from "./placement.js";
import { button, chip, createHost, part, setCaption } from "./widgets.js";

const CARD_MARGIN = 8;

export class Badge {
  /** @type {{card: HTMLElement, listeners: AbortController} | undefined} */
  #open;
  #drawn = "";
  #createCard;

  /**
   * @param {Document} document
   * @param {() => HTMLElement} createCard
   */
  constructor(document, createCard) {
    this.#createCard = createCard;
    this.button = button(document, "badge", () => this.#showCard());
    this.frame = part(document, "span", "badge-frame", this.button);
    this.host = createHost(document, "badge", this.frame);
    // Not on `mouseenter`, which also comes when a jump brings the badge under a resting pointer.
    this.frame.addEventListener("mousemove", () => this.#showCard());
    this.frame.addEventListener("mouseleave", () => {
      if (!this.frame.querySelector(":focus-visible")) this.hideCard();
    });
    // The dots have nothing to tell, so Tab passes them with one press.
    this.frame.addEventListener("focusin", () => this.button.part.contains("menu") || this.#showCard());
    this.frame.addEventListener("focusout", ({ relatedTarget }) => {
      if (!this.frame.contains(/** @type {Node | null} */ (relatedTarget))) this.hideCard();
    });
  }

  /**
   * @param {Element} body
   * @param {Verdict[]} verdicts The first two are shown, and the card has them all.
   * @param {string[]} reasons
   */
  draw(body, verdicts, reasons) {
    if (!body.contains(this.host)) {
      this.hideCard();
      const line = firstLine(body);
      // Floating beside a code block or quote would narrow it, so there the badge gets a row of its own.
      this.frame.part.toggle("own-row", !line && verdicts.length > 0);
      (line ?? body).prepend(this.host);
    }
    const drawn = JSON.stringify([verdicts, reasons]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const [first, second] = verdicts;
    this.host.dataset.answersift = first ? "badge" : "menu";
    this.host.dataset.label = first?.kind ?? "";
    this.button.setAttribute("part", first ? `button badge chip ${first.kind}` : "button menu");
    setCaption(this.button, first?.words ?? "", verdicts.map(({ words }) => words).join(", ") || "Mark this post");
    this.button.ariaDescription = reasons.join(". ");
    this.frame.querySelector(":scope > span")?.remove();
    if (second) this.button.after(Object.assign(chip(this.host.ownerDocument, second), { inert: true }));
  }

  remove() {
    this.hideCard();
    this.host.remove();
  }

  hideCard() {
    const open = this.#open;
    this.#open = undefined;
    open?.listeners.abort();
    open?.card.remove();
  }

  #showCard() {
    if (this.#open) return;
    const document = this.host.ownerDocument;
    // A popover is drawn above everything, even from a post that clips what overflows it.
    const card = part(document, "div", "card-frame", this.#createCard());
    card.popover = "manual";
    card.tabIndex = -1;
    this.frame.append(card);
    card.showPopover();
    this.#open = { card, listeners: new AbortController() };
    const options = { capture: true, passive: true, signal: this.#open.listeners.signal };
    const follow = () => placeCard(card, this.frame);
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
        this.hideCard();
      },
      options,
    );
    follow();
  }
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
