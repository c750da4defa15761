// Folds a post to one line. Its elements stay in the page, where find-in-page can open them again.

/** @import { PostElements } from "../types.js" */

import { button, createHost, markButton, part, setCaption } from "./widgets.js";

const FOLDED = "data-answersift-folded";
const NOT_FOLDED = "[data-answersift], [hidden]:not([data-answersift-folded]), script, style, template";

/** @type {WeakSet<Element>} */
const ourFolds = new WeakSet();

/**
 * @typedef {object} FoldState
 * @property {boolean} open
 * @property {boolean | undefined} mark The reader's own verdict.
 * @property {string[]} reasons
 */

export class Fold {
  /** @type {Element[]} */
  #folded = [];
  /** @type {FoldState} */
  #state = { open: true, mark: undefined, reasons: [] };
  #onOpen;
  #reason;
  #markButton;
  #onFound = () => this.#onOpen(true);

  /**
   * @param {Document} document
   * @param {(open: boolean) => void} onOpen
   * @param {((spam: boolean | null) => void) | undefined} onMark
   */
  constructor(document, onOpen, onMark) {
    this.#onOpen = onOpen;
    this.toggle = button(document, "fold-toggle", () => onOpen(!this.#state.open));
    this.#reason = part(document, "span", "fold-reason");
    this.#reason.role = "note";
    this.line = part(document, "div", "fold", this.toggle, this.#reason);
    this.#reason.addEventListener("click", () => this.toggle.click());
    this.#markButton = markButton(document, () => {
      const { mark } = this.#state;
      onOpen(mark !== false);
      onMark?.(mark === undefined ? false : null);
    });
    if (onMark) this.line.append(this.#markButton);
    this.host = createHost(document, "fold", this.line);
  }

  /**
   * @param {PostElements} post
   * @param {Element[]} replies The other posts inside this one, which stay visible.
   * @param {FoldState} state
   */
  draw(post, replies, state) {
    this.#state = state;
    const { before, pieces } = plan(post, replies);
    this.#fold(state.open ? [] : pieces);
    this.#place(before, state.open && standsInColumns(before) ? post.body : null);
    this.#describe(state);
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

  /** @param {FoldState} state */
  #describe({ open, mark, reasons }) {
    const modelReason = reasons.join(" · ") || "Looks like spam";
    const reason = mark === undefined ? modelReason : `You marked this as ${mark ? "spam" : "not spam"}`;
    this.host.dataset.open = String(open);
    this.toggle.hidden = mark === false;
    this.toggle.ariaExpanded = String(open);
    this.toggle.part.toggle("expanded", open);
    setCaption(this.toggle, mark ? "Spam" : "Likely spam", `${open ? "Hide" : "Show"} post. ${reason}`);
    setCaption(this.#reason, reason);
    this.#reason.title = reason;
    setCaption(this.#markButton, mark === undefined ? "Not spam" : "Undo");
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

/** @param {Element} piece */
function standsInColumns({ parentElement }) {
  if (!parentElement) return false;
  const { display, flexDirection } = getComputedStyle(parentElement);
  return display.endsWith("grid") || (display.endsWith("flex") && flexDirection.startsWith("row"));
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
  return { before: pieces.find((piece) => piece.contains(body) || body.contains(piece)) ?? body, pieces };
}

/**
 * The largest elements inside `box` that hold none of the replies.
 * @param {Element} box
 * @param {Element[]} replies
 * @returns {Element[]}
 */
function piecesAround(box, replies) {
  return [...box.children].flatMap((child) => {
    if (child.matches(NOT_FOLDED) || replies.includes(child)) return [];
    return replies.some((reply) => child.contains(reply)) ? piecesAround(child, replies) : [child];
  });
}
