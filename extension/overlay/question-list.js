// The thread bar's list of questions, with their categories and links between the similar ones.

/** @import { Question, Related } from "../types.js" */

import { button, counted, part } from "./widgets.js";

const MAX_LISTED = 300;
const MAX_LINKS = 3;

/** @typedef {{key: string, question: Question, author: string | null | undefined, range: Range}} FoundQuestion */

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
 * @param {(found: FoundQuestion) => void} onChoose
 */
export function questionItems(document, questions, related, onChoose) {
  const similar = similarQuestions(questions, related);

  /** @type {(found: FoundQuestion, name: string, prefix: string) => HTMLElement} */
  const link = (found, name, prefix) => {
    const element = button(document, name, () => onChoose(found));
    element.append(prefix, part(document, "bdi", "quotation", found.question.text));
    return element;
  };

  const items = questions.slice(0, MAX_LISTED).map((found) => {
    const { category, wants, kind } = found.question;
    const tags = new Set([category, wants, kind === "indirect" ? kind : null].filter((tag) => tag != null));
    return part(
      document,
      "li",
      "question",
      link(found, "question-link", ""),
      part(
        document,
        "div",
        "question-facts",
        ...[...tags].map((tag) => part(document, "span", "tag", tag)),
        part(document, "bdi", "muted", found.author ?? ""),
      ),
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
