// Folds a post to one line. Its elements stay in the page, where find-in-page can open them again.

/** @import { PostElements } from "../types.js" */

import { standsInColumns } from "./placement.js";
import { button, createHost, markButton, part, setCaption } from "./widgets.js";

const FOLDED = "data-answersift-folded";
const NOT_FOLDED = "[data-answersift], [hidden]:not([data-answersift-folded]), script, style, template";

/** @type {WeakSet<Element>} */
const ourFolds = new WeakSet();

/**
 * @typedef {object} Line
 * @property {string | null} title Names the toggle. Without one, the line is a note on a post that stays open.
 * @property {string} spoken The toggle's name for screen readers, after "Show" or "Hide".
 * @property {string} reason Empty for asides, whose line is drawn more lightly.
 * @property {{words: string, run: () => void}} [mark]
 */

export class Fold {
  /** @type {Element[]} */
  #folded = [];
  #isOpen = true;
  /** @type {Line | null} */
  #line = null;
  #onOpen;
  #box;
  #reason;
  #onFound = () => this.#onOpen(true);

  /**
   * @param {Document} document
   * @param {(open: boolean) => void} onOpen
   */
  constructor(document, onOpen) {
    this.#onOpen = onOpen;
    this.toggle = button(document, "fold-toggle", () => onOpen(!this.#isOpen));
    this.#reason = part(document, "span", "fold-reason");
    this.#reason.role = "note";
    this.#reason.addEventListener("click", () => this.#line?.title && this.toggle.click());
    this.markButton = markButton(document, () => this.#line?.mark?.run());
    this.#box = part(document, "div", "fold", this.toggle, this.#reason, this.markButton);
    this.host = createHost(document, "fold", this.#box);
  }

  /**
   * @param {PostElements} post
   * @param {Element[]} replies The replies and comments inside this post, which stay visible.
   * @param {boolean} open
   * @param {Line | null} line Null where the line of an earlier post stands for this one too.
   */
  draw(post, replies, open, line) {
    this.#isOpen = open;
    this.#line = line;
    const { before, pieces } = plan(post, replies);
    this.#fold(open ? [] : line || replies.length ? pieces : [post.root]);
    if (!line) return this.host.remove();
    this.#place(before, open && standsInColumns(before) ? post.body : null);
    this.#describe(line);
  }

  remove() {
    this.#fold([]);
    this.host.remove();
  }

  /**
   * @param {Element} before
   * @param {Element | null} inside Takes the line instead, where it would displace an open post's columns.
   */
  #place(before, inside) {
    if (inside ? inside.contains(this.host) : before.previousElementSibling === this.host) return;
    const focused = /** @type {HTMLElement | null | undefined} */ (this.host.shadowRoot?.activeElement);
    // In a web component, only children that name a slot are shown.
    this.host.slot = inside ? "" : before.slot;
    if (inside) inside.prepend(this.host);
    else before.before(this.host);
    focused?.focus({ preventScroll: true });
  }

  /** @param {Line} line */
  #describe({ title, spoken, reason, mark }) {
    const open = this.#isOpen;
    this.host.dataset.open = String(open);
    for (const element of [this.#box, this.toggle]) element.part.toggle("light", !reason);
    this.#reason.hidden = !reason;
    this.toggle.hidden = !title;
    this.toggle.ariaExpanded = String(open);
    this.toggle.part.toggle("expanded", open);
    setCaption(this.toggle, title ?? "", `${open ? "Hide" : "Show"} ${spoken}`);
    setCaption(this.#reason, reason);
    this.#reason.title = reason;
    this.markButton.hidden = !mark;
    setCaption(this.markButton, mark?.words ?? "");
  }

  /** @param {Element[]} pieces */
  #fold(pieces) {
    for (const piece of new Set(this.#folded).difference(new Set(pieces))) {
      piece.removeEventListener("beforematch", this.#onFound);
      unfold(piece);
    }
    for (const piece of pieces) {
      piece.toggleAttribute(FOLDED, true);
      if (!piece.hasAttribute("hidden")) piece.setAttribute("hidden", "until-found");
      piece.addEventListener("beforematch", this.#onFound);
      ourFolds.add(piece);
    }
    this.#folded = pieces;
  }
}

/**
 * A cloned page keeps our attributes, with nothing left to open them.
 * @param {Document} document
 */
export function openCopiedFolds(document) {
  for (const piece of document.querySelectorAll(`[${FOLDED}]`)) {
    if (!ourFolds.has(piece)) unfold(piece);
  }
}

/** @param {Element} piece */
function unfold(piece) {
  ourFolds.delete(piece);
  piece.removeAttribute(FOLDED);
  if (piece.getAttribute("hidden") === "until-found") piece.removeAttribute("hidden");
}

/**
 * Choose what to fold, and the element that the line goes before. The post's own box stays, with its
 * borders and indentation; in a table, that is the cell around the text.
 * @param {PostElements} post
 * @param {Element[]} replies
 */
function plan({ root, body }, replies) {
  const cell = body.closest("td, th");
  const box = cell && root.contains(cell) ? cell : root;
  const pieces = box === body && !replies.length ? [body] : piecesAround(box, replies);
  let before = pieces.find((piece) => piece.contains(body) || body.contains(piece)) ?? body;
  // Inside <details>, the line would vanish whenever the site collapses the post.
  for (let around = before.parentElement; around && box.contains(around); around = around.parentElement) {
    if (around.matches("details")) before = around;
  }
  return { before, pieces };
}

/**
 * The largest elements inside `box` that hold none of the replies.
 * @param {Element} box
 * @param {Element[]} replies
 * @returns {Element[]}
 */
function piecesAround(box, replies) {
  return [...box.children].flatMap((child) => {
    // Without its <summary>, nothing could open the collapsed replies.
    const opensReplies = child.matches("summary") && replies.length > 0;
    if (child.matches(NOT_FOLDED) || opensReplies || replies.includes(child)) return [];
    return replies.some((reply) => child.contains(reply)) ? piecesAround(child, replies) : [child];
  });
}
