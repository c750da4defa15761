// Takes the reader to a post, a sentence or a question, and brings the keyboard along.

/** @import { PostElements } from "../types.js" */
/** @import { FoundQuestion } from "./question-list.js" */

import { currentPaint } from "./highlights.js";
import { firstLine } from "./placement.js";
import { findRanges } from "./ranges.js";
import { distanceFromView, nextStop, scrollToRange } from "./viewport.js";
import { createHost, part } from "./widgets.js";

// Long enough to tell a click from the start of a double click, which selects a word.
const DOUBLE_CLICK_MS = 300;
const FLASH = { outline: "2px solid rgb(255 196 0 / 80%)", outlineOffset: "4px" };
const FLASH_MS = 1500;

/**
 * @typedef {object} Places What the guide needs to know of the overlay.
 * @property {(id: string) => PostElements | undefined} elementsOf
 * @property {(id: string) => string} nameOf
 * @property {() => FoundQuestion[]} questions
 * @property {(id: string) => void} reveal Opens the post's fold, and closes any card.
 * @property {(text: string) => void} announce
 */

export class Guide {
  /** @type {Range | null} */
  #painted = null;
  /** @type {{post?: string, question?: string}} */
  #last = {};
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #clickTimer;
  #places;
  // The focus goes here and not to the badge, which would open its card and take the space bar.
  #landing;
  #host;

  /**
   * @param {Document} document
   * @param {Places} places
   */
  constructor(document, places) {
    this.#places = places;
    this.#landing = Object.assign(part(document, "span", "landing"), { tabIndex: -1, role: "note" });
    this.#host = createHost(document, "landing", this.#landing);
  }

  /**
   * The action that goes to a post or comment, or undefined where it is not in the page.
   * @param {string} id
   * @param {string} [sentence]
   */
  jumpTo(id, sentence) {
    return this.#places.elementsOf(id) && (() => this.toPost(id, { sentence }));
  }

  /**
   * @param {string} id
   * @param {{sentence?: string, name?: string, keepFocus?: boolean}} [options]
   */
  toPost(id, { sentence, name = this.#places.nameOf(id), keepFocus = false } = {}) {
    const body = this.#places.elementsOf(id)?.body;
    if (!body) return;
    this.#places.reveal(id);
    for (let box = body.closest("details"); box; box = box.parentElement?.closest("details") ?? null) box.open = true;
    this.#last.post = id;
    const [range = null] = findRanges(body, sentence ? [sentence] : []);
    this.#arrive(body, range, sentence ? `${name}: ${sentence}` : name, keepFocus);
    if (!range) body.animate([FLASH, FLASH], FLASH_MS);
  }

  /**
   * @param {string | undefined} key
   * @param {boolean} [keepFocus]
   */
  toQuestion(key, keepFocus = true) {
    const found = this.#places.questions().find((question) => question.key === key);
    const around = found?.range.startContainer.parentElement;
    if (!found || !around) return;
    this.#places.reveal(found.post);
    this.#last.question = key;
    const spoken = `${found.question.text} ${found.outcome}`.trim();
    this.#arrive(this.#places.elementsOf(found.post)?.body ?? around, found.range, spoken, keepFocus);
  }

  /**
   * @param {string[]} ids The good answers, in page order.
   * @param {boolean} backwards
   * @param {boolean} keepFocus
   */
  stepToGood(ids, backwards, keepFocus) {
    const stops = ids.flatMap((id) => {
      const body = this.#places.elementsOf(id)?.body;
      return body?.checkVisibility() ? { id, body } : [];
    });
    const last = stops.findIndex(({ id }) => id === this.#last.post);
    const index = nextStop(
      stops.map(({ body }) => body),
      last,
      backwards,
    );
    if (stops.length) this.toPost(stops[index].id, { name: `Good answer ${index + 1} of ${stops.length}`, keepFocus });
  }

  /**
   * @param {boolean} backwards
   * @param {boolean} keepFocus
   */
  stepToQuestion(backwards, keepFocus) {
    const questions = this.#places.questions().filter(({ range }) => distanceFromView(range) < Infinity);
    const last = questions.findIndex(({ key }) => key === this.#last.question);
    this.toQuestion(
      questions[
        nextStop(
          questions.map(({ range }) => range),
          last,
          backwards,
        )
      ]?.key,
      keepFocus,
    );
  }

  /**
   * A plain click on an answered question goes to its answer. Links and selecting text work as before.
   * @param {MouseEvent} event
   */
  onClick = ({ target, detail, clientX: x, clientY: y, ctrlKey, metaKey, shiftKey, altKey }) => {
    clearTimeout(this.#clickTimer);
    if (detail !== 1 || ctrlKey || metaKey || shiftKey || altKey || !(target instanceof Element)) return;
    if (target.closest("a[href], button, summary, label, input, [role=button], [data-answersift]")) return;
    const clicked = this.#places
      .questions()
      .find(
        ({ question, range }) =>
          question.answered_by &&
          range.intersectsNode(target) &&
          [...range.getClientRects()].some(
            (line) => line.left <= x && x <= line.right && line.top <= y && y <= line.bottom,
          ),
      );
    const jump = clicked && this.jumpTo(clicked.question.answered_by ?? "");
    if (jump) this.#clickTimer = setTimeout(() => String(getSelection()) || jump(), DOUBLE_CLICK_MS);
  };

  clear() {
    clearTimeout(this.#clickTimer);
    this.#paint(null);
    this.#last = {};
    this.#host.remove();
  }

  /**
   * @param {Element} body
   * @param {Range | null} range
   * @param {string} spoken
   * @param {boolean} keepFocus For a button of the bar that the keyboard may press again.
   */
  #arrive(body, range, spoken, keepFocus) {
    // A post that the site has collapsed cannot be shown, but the place where it opens can.
    let place = body;
    while (!place.checkVisibility() && place.parentElement) place = place.parentElement;
    (place === body ? (firstLine(body) ?? body) : place).prepend(this.#host);
    this.#paint(range);
    if (range && place === body) scrollToRange(range);
    else this.#landing.scrollIntoView({ block: "start", behavior: "instant" });
    this.#landing.ariaLabel = spoken;
    if (keepFocus) this.#places.announce(spoken);
    else this.#landing.focus({ preventScroll: true });
  }

  /** @param {Range | null} range */
  #paint(range) {
    currentPaint.replace([this.#painted], [range]);
    this.#painted = range;
  }
}
