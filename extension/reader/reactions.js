import { parseCount } from "./numbers.js";

/**
 * A field source for a line such as "Ann, Bo and 3 others": the names, plus the number after them.
 * @param {string} lineSelector
 * @param {string} nameSelector
 * @returns {(post: Element) => string | undefined}
 */
export function countNames(lineSelector, nameSelector) {
  return (post) => {
    const line = post.querySelector(lineSelector);
    if (!line) return undefined;
    const names = [...line.querySelectorAll(nameSelector)].map((name) => name.textContent ?? "");
    const rest = names.reduce((text, name) => text.replace(name, ""), line.textContent ?? "");
    const count = names.length + (parseCount(rest) ?? 0);
    return count ? String(count) : undefined;
  };
}

/**
 * A field source that adds up several counters, one for each kind of reaction.
 * @param {string} selector
 * @returns {(post: Element) => string | undefined}
 */
export function sumOf(selector) {
  return (post) => {
    const counts = [...post.querySelectorAll(selector)].flatMap((counter) => parseCount(counter.textContent ?? "") ?? []);
    return counts.length ? String(counts.reduce((sum, count) => sum + count)) : undefined;
  };
}
