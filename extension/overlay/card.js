// The card behind a badge: what the page says of the post, quoted, and the reasons for its label.

/** @import { Analysis, Post, PostAnalysis } from "../types.js" */
/** @import { Guide } from "./guide.js" */
/** @import { Verdict } from "./verdicts.js" */

import { replacementFor, WORDS } from "./verdicts.js";
import { chip, jumpRow, markButton, part, quotation, setCaption } from "./widgets.js";

const QUOTES_OF_A_KIND = 3;

/** @type {Record<string, string>} */
const TYPES = {
  bot: "An automatic notice",
  feedback: "Thanks, or how a suggestion turned out",
  "same-problem": "Has the same problem",
  request: "Asks for details",
  "follow-up": "Adds details or asks further",
  chatter: "Side talk",
};

/**
 * @param {Document} document
 * @param {PostAnalysis} post
 * @param {Verdict[]} verdicts
 * @param {{analysis: Analysis, written: Map<string, Post>, guide: Guide}} thread
 * @param {(() => void) | undefined} onSpam
 */
export function createCard(document, post, verdicts, { analysis, written, guide }, onSpam) {
  const { quality, spam } = post;
  const card = part(document, "div", "surface card");
  // Evidence carries its own heading.
  const title = verdicts.find(({ kind }) => !post.evidence.some((said) => said.kind === kind));
  if (title) card.append(part(document, "div", "card-title", title.words));

  if (spam.caution) {
    card.append(part(document, "div", "row", spam.caution));
  } else if (verdicts.length) {
    card.append(...evidenceRows(document, post, written, guide), ...pointers(document, post, analysis, written, guide));
    const type = quality?.label === "aside" && TYPES[post.type ?? ""];
    const reasons = quality?.reasons.length ? quality.reasons : type ? [type] : [];
    if (reasons.length)
      card.append(part(document, "ul", "reasons", ...reasons.map((text) => part(document, "li", "reason", text))));
  } else if (quality?.note) {
    card.append(part(document, "div", "row muted", quality.note));
  }

  const footer = part(document, "div", "card-footer", part(document, "span", "muted", "AnswerSift"));
  footer.part.toggle("divided", card.hasChildNodes());
  if (onSpam) setCaption(footer.appendChild(markButton(document, onSpam)), "Mark as spam");
  card.append(footer);
  return card;
}

/**
 * @param {Document} document
 * @param {PostAnalysis} post
 * @param {Map<string, Post>} written
 * @param {Guide} guide
 */
function evidenceRows(document, { id, evidence }, written, guide) {
  const byKind = Map.groupBy(evidence, ({ kind }) => kind);
  return [...byKind.values()].flatMap((said) =>
    said.slice(0, QUOTES_OF_A_KIND).map(({ kind, post, text }) => {
      const speaker = post === id ? "the answer itself" : (written.get(post)?.author ?? "a reader");
      const source = part(document, "span", "source", chip(document, { kind, words: WORDS[kind] }), " ");
      source.append(part(document, "bdi", "muted", `says ${speaker}`));
      const quote = part(document, "span", "excerpt", quotation(document, text));
      return jumpRow(document, "evidence", guide.jumpTo(post, text), source, quote);
    }),
  );
}

/**
 * Other answers to read: one in place of an outdated answer, and the one that this repeats.
 * @param {Document} document
 * @param {PostAnalysis} post
 * @param {Analysis} analysis
 * @param {Map<string, Post>} written
 * @param {Guide} guide
 */
function pointers(document, post, analysis, written, guide) {
  /** @type {(words: string, id: string) => HTMLElement} */
  const pointer = (words, id) => {
    const author = written.get(id)?.author;
    return jumpRow(
      document,
      "pointer",
      guide.jumpTo(id),
      words,
      author ? part(document, "bdi", "", ` by ${author}`) : "",
    );
  };
  const isOutdated = post.evidence.some(({ kind }) => kind === "outdated");
  const other = isOutdated ? replacementFor(post, analysis, written) : null;
  return [
    ...(other ? [pointer(other.isNewer ? "See the newer answer" : "See another answer", other.id)] : []),
    ...(post.repeats ? [pointer("Says the same as the answer", post.repeats)] : []),
  ];
}
