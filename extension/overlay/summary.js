// The summary under the question.

/** @import { Page } from "../types.js" */
/** @import { Guide } from "./guide.js" */
/** @import { Answer, Summary, Warning } from "./verdicts.js" */

import { blockAround } from "./placement.js";
import { button, chip, counted, createHost, jumpRow, part, quotation } from "./widgets.js";

const AT_FIRST = { warnings: 2, approaches: 3 };
const MAX_LISTED = 30;
const COPIED_MS = 2000;

export class SummaryBox {
  /** @type {Summary | undefined} */
  #summary;
  #drawn = "";
  #showsAll = false;
  #hadQuestion = false;
  /** @type {Element | undefined} */
  #neighbour;
  #document;
  #guide;
  #heading;
  #content;
  #shrink;
  #more;

  /**
   * @param {Document} document
   * @param {Guide} guide
   * @param {(shrunk: boolean) => void} onShrink
   */
  constructor(document, guide, onShrink) {
    this.#document = document;
    this.#guide = guide;
    this.#heading = part(document, "div", "summary-heading");
    this.#content = part(document, "div", "summary-content");
    this.#shrink = button(document, "action summary-toggle", () => onShrink(!this.#content.hidden));
    this.#shrink.ariaLabel = "AnswerSift summary";
    this.#more = button(document, "row link more", () => {
      this.#showsAll = !this.#showsAll;
      this.#fill();
      this.#more.focus({ preventScroll: true });
    });
    const top = part(document, "div", "summary-top", this.#heading, this.#shrink);
    const box = part(document, "section", "summary", top, this.#content);
    box.ariaLabel = "Summary of the thread";
    this.host = createHost(document, "summary", box);
  }

  /**
   * @param {Summary | null} summary
   * @param {Page} page
   * @param {boolean} shrunk
   */
  draw(summary, page, shrunk) {
    if (!summary || !this.#place(page)) return this.host.remove();
    this.#summary = summary;
    this.#content.hidden = shrunk;
    this.#shrink.ariaExpanded = String(!shrunk);
    this.#shrink.part.toggle("expanded", !shrunk);
    this.#shrink.title = `${shrunk ? "Open" : "Shrink"} AnswerSift's summary, on every thread`;
    // Rebuilding an unchanged summary would take the keyboard focus out of it.
    const named = [summary.best?.id, summary.worked?.post, ...summary.warnings.map(({ about }) => about.id)];
    const reachable = [...named, ...summary.approaches.map(({ id }) => id)].map((id) => page.elements.has(id ?? ""));
    if (this.#drawn !== (this.#drawn = JSON.stringify([summary, reachable]))) this.#fill();
  }

  remove() {
    this.#showsAll = this.#hadQuestion = false;
    this.#drawn = "";
    this.host.remove();
  }

  /**
   * After the question, or above the replies where the page shows none.
   * @param {Page} page
   */
  #place({ thread, elements }) {
    const question = elements.get(thread.question.id);
    const reply = thread.answers.map(({ id }) => elements.get(id)).find(Boolean);
    // Some sites drop the top of the thread while the reader scrolls. The summary does not follow the reader.
    const post = question ?? (this.#hadQuestion ? undefined : reply);
    // In an editor, it would be saved as part of the post.
    if (!post || /** @type {HTMLElement} */ (post.body).isContentEditable) return false;
    this.#hadQuestion = Boolean(question);
    const block = blockAround(post.root);
    // Where the question's box holds the replies too, only the end of its text is left.
    const where = !question ? "beforebegin" : block.contains(reply?.body ?? null) ? "beforeend" : "afterend";
    const neighbour = where === "beforeend" ? post.body : block;
    if (neighbour !== this.#neighbour || !this.host.isConnected) {
      this.host.slot = where === "beforeend" ? "" : neighbour.slot;
      neighbour.insertAdjacentElement(where, this.host);
    }
    this.#neighbour = neighbour;
    return true;
  }

  #fill() {
    if (!this.#summary) return;
    const document = this.#document;
    const { status, headline, scope, sameProblem, best, worked, warnings, approaches } = this.#summary;
    this.host.dataset.status = status;
    const facts = part(document, "span", "muted", [scope, sameProblem].filter(Boolean).join(" · "));
    this.#heading.replaceChildren(chip(document, { kind: status, words: headline }), facts);

    const others = approaches.filter(({ id }) => id !== best?.id);
    const limits = this.#showsAll ? { warnings: MAX_LISTED, approaches: MAX_LISTED } : AT_FIRST;
    const rows = best ? this.#bestRows(best) : [];
    if (worked) {
      // People who solve their own problem often say how, and that it worked, in one sentence.
      const sentence = worked.text === best?.gist ? "" : quotation(document, worked.text);
      const said = [chip(document, { kind: "worked", words: worked.words }), " ", sentence];
      rows.push(jumpRow(document, "one-line", this.#guide.jumpTo(worked.post, worked.text), ...said));
    }
    rows.push(...warnings.slice(0, limits.warnings).map((warning) => this.#warningRow(warning, best)));
    if (others.length) {
      rows.push(part(document, "div", "row muted", best ? "Other approaches" : "Approaches"));
      rows.push(...others.slice(0, limits.approaches).map((approach) => this.#approachRow(approach)));
    }

    const [moreWarnings, moreApproaches] = [warnings.length - AT_FIRST.warnings, others.length - AT_FIRST.approaches];
    const more = [
      moreWarnings > 0 && counted(moreWarnings, "more warning"),
      moreApproaches > 0 && `${moreApproaches} more approach${moreApproaches === 1 ? "" : "es"}`,
    ].filter(Boolean);
    this.#more.textContent = this.#showsAll ? "Show fewer" : `Show ${more.join(" and ")}`;
    this.#content.replaceChildren(...rows, ...(more.length ? [this.#more] : []));
  }

  /**
   * @param {Answer & {words: string}} best
   * @returns {HTMLElement[]}
   */
  #bestRows({ id, words, author, accepted, gist, isCode }) {
    const document = this.#document;
    const jump = this.#guide.jumpTo(id);
    const notes = [accepted && "marked as the solution", !jump && "not loaded in the page"].filter(Boolean);
    const title = part(document, "bdi", jump ? "best-link" : "", author ? `${words}, by ${author}` : words);
    const remark = part(document, "span", "muted", notes.map((note) => ` · ${note}`).join(""));
    const heading = jumpRow(document, "", jump, title, remark);
    if (!gist) return [heading];
    if (!isCode) {
      return [heading, part(document, "div", "gist", part(document, "bdi", "excerpt", ...withCode(document, gist)))];
    }
    const copy = button(document, "action copy", () => {
      copy.textContent = copyText(document, gist) ? "Copied" : "Not copied";
      setTimeout(() => (copy.textContent = "Copy"), COPIED_MS);
    });
    Object.assign(copy, { textContent: "Copy", title: "Copy the code", ariaLive: "polite" });
    return [heading, part(document, "div", "gist gist-code", part(document, "pre", "code", gist), copy)];
  }

  /**
   * @param {Warning} warning
   * @param {Answer | null} best
   */
  #warningRow(warning, best) {
    const document = this.#document;
    const { kind, about, text } = warning;
    const noun = kind === "caution" ? "post" : "answer";
    const other = about.accepted ? "The marked solution" : `${best ? "Another" : "One"} ${noun}`;
    const subject = about.id === best?.id ? "This answer" : `${other}${about.author ? `, by ${about.author}` : ""}`;
    const said = kind === "caution" ? text : quotation(document, text);
    const row = part(
      document,
      "span",
      "excerpt short",
      chip(document, warning),
      " ",
      part(document, "bdi", "", subject),
      ": ",
      said,
    );
    return jumpRow(document, "warning", this.#guide.jumpTo(about.id), row);
  }

  /** @param {Summary["approaches"][number]} approach */
  #approachRow({ id, author, gist, isCode, count, badge }) {
    const document = this.#document;
    const isTelling = badge && !["good", "fair", "poor"].includes(badge.kind);
    return jumpRow(
      document,
      "approach",
      this.#guide.jumpTo(id),
      part(
        document,
        "bdi",
        isCode ? "one-line monospace" : "one-line",
        gist ?? `The answer by ${author ?? "a reader"}`,
      ),
      isTelling ? chip(document, badge) : "",
      count > 1 ? part(document, "span", "muted count", `${count} answers`) : "",
    );
  }
}

/**
 * A sentence from a Markdown post has its code between backticks.
 * @param {Document} document
 * @param {string} sentence
 */
function withCode(document, sentence) {
  const pieces = sentence.split(/`([^`]+)`/);
  return pieces.map((text, index) => (index % 2 ? part(document, "code", "monospace", text) : text));
}

/**
 * `navigator.clipboard` is missing on the many forums that use plain HTTP.
 * @param {Document} document
 * @param {string} text
 */
function copyText(document, text) {
  let copied = false;
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    // Some sites add their own text to whatever is copied.
    event.stopImmediatePropagation();
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
    copied = true;
  };
  addEventListener("copy", supply, true);
  document.execCommand("copy");
  removeEventListener("copy", supply, true);
  return copied;
}
