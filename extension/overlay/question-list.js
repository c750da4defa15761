// The thread bar's list of questions, with what each wants, its answer and the similar ones.

/** @import { Question, Related } from "../types.js" */
/** @import { Guide } from "./guide.js" */

import { WANTS } from "./verdicts.js";
import { button, counted, jumpRow, part } from "./widgets.js";

const MAX_LISTED = 300;
const MAX_LINKS = 3;

/**
 * @typedef {object} FoundQuestion
 * @property {string} key
 * @property {string} post
 * @property {Question} question
 * @property {string | null | undefined} author
 * @property {Range} range
 * @property {string} outcome Such as "Answered by li" or "Still open"; empty while that is unknown.
 */

/**
 * @param {string} post
 * @param {number} index
 */
export function questionKey(post, index) {
  return `${index} ${post}`;
}

/**
 * @param {Document} document
 * @param {FoundQuestion[]} questions
 * @param {Related[]} related
 * @param {Guide} guide
 */
export function questionItems(document, questions, related, guide) {
  const similar = similarQuestions(questions, related);

  /** @type {(found: FoundQuestion, name: string, prefix: string) => HTMLElement} */
  const link = (found, name, prefix) => {
    const element = button(document, name, () => guide.toQuestion(found.key));
    element.append(prefix, part(document, "bdi", "quotation", found.question.text));
    return element;
  };

  const items = questions.slice(0, MAX_LISTED).map((found) => {
    const { category, wants, kind, answered_by } = found.question;
    const asked = link(found, "question-link", "");
    asked.title = [category && `Category: ${category}`, `Asked ${kind}ly`].filter(Boolean).join(". ");
    const facts = [found.author, WANTS[wants ?? ""]].filter(Boolean).join(" · ");
    const outcome = answered_by
      ? jumpRow(document, "question-outcome", guide.jumpTo(answered_by), found.outcome)
      : part(document, "span", found.outcome ? "tag" : "", found.outcome);
    return part(
      document,
      "li",
      "question",
      asked,
      part(document, "div", "question-facts", part(document, "bdi", "muted", facts), outcome),
      ...(similar.get(found.key) ?? []).map((other) => link(other, "similar-link", "Similar: ")),
    );
  });
  const unlisted = questions.length - items.length;
  if (unlisted) items.push(part(document, "li", "question muted", counted(unlisted, "more question")));
  return items;
}

/**
 * @param {FoundQuestion[]} questions
 * @param {Related[]} related
 */
function similarQuestions(questions, related) {
  const byKey = new Map(questions.map((found) => [found.key, found]));
  /** @type {Map<string, FoundQuestion[]>} */
  const similar = new Map();
  for (const { a, b } of related.toSorted((x, y) => y.similarity - x.similarity)) {
    const keys = [a, b].map(({ post, index }) => questionKey(post, index));
    for (const [from, to] of [keys, keys.toReversed()]) {
      const links = similar.get(from) ?? [];
      const other = byKey.get(to);
      if (other && links.length < MAX_LINKS) similar.set(from, [...links, other]);
    }
  }
  return similar;
}
