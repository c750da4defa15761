/** Reading text and attributes without touching the page. */

/** @import {Field, Source} from "./types.js" */

/** Everything that AnswerSift adds to a page. */
export const OURS = "[data-answersift]";

const NOT_TEXT = `${OURS}, script, style, svg`;

/**
 * An element's text, with white space collapsed.
 * @param {Element} element
 * @returns {string}
 */
export function textOf(element) {
  return rawText(element).replace(/[\s\u200b-\u200f]+/g, " ").trim();
}

/**
 * @param {Element} element
 * @returns {string}
 */
function rawText(element) {
  if (!element.querySelector(NOT_TEXT)) return element.textContent ?? "";
  let text = "";
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node.nodeType === Node.TEXT_NODE) text += node.nodeValue;
    else if (isElement(node) && !node.matches(NOT_TEXT)) text += rawText(node);
  }
  return text;
}

/**
 * @param {Node} node
 * @returns {node is Element}
 */
export function isElement(node) {
  return node.nodeType === Node.ELEMENT_NODE;
}

/**
 * The first match of the first selector that has one.
 * @param {ParentNode} scope
 * @param {string | string[] | undefined} selectors
 * @param {(element: Element) => boolean} [wanted]
 * @returns {Element | null}
 */
export function find(scope, selectors, wanted = () => true) {
  for (const selector of [selectors ?? []].flat()) {
    for (const element of matching(scope, selector)) if (wanted(element)) return element;
  }
  return null;
}

/**
 * The first match nearly always serves, and finding it alone spares a walk over nested replies.
 * @param {ParentNode} scope
 * @param {string} selector
 */
function* matching(scope, selector) {
  const first = scope.querySelector(selector);
  if (!first) return;
  yield first;
  yield* [...scope.querySelectorAll(selector)].slice(1);
}

/**
 * The first value of a field that `parse` can use.
 * @template T
 * @param {Element} scope
 * @param {Field | undefined} field
 * @param {(raw: string) => T | undefined} parse
 * @param {(element: Element) => boolean} [wanted]
 * @returns {T | undefined}
 */
export function readField(scope, field, parse, wanted = () => true) {
  for (const source of [field ?? []].flat()) {
    for (const raw of typeof source === "function" ? [source(scope, wanted)] : rawValues(scope, source, wanted)) {
      const value = raw?.trim() ? parse(raw.trim()) : undefined;
      if (value !== undefined) return value;
    }
  }
  return undefined;
}

/**
 * @param {Element} scope
 * @param {string} source
 * @param {(element: Element) => boolean} wanted
 */
function* rawValues(scope, source, wanted) {
  const [selector, attribute] = source.split("@");
  for (const element of selector ? matching(scope, selector) : [scope]) {
    if (wanted(element)) yield attribute ? element.getAttribute(attribute) : textOf(element);
  }
}

/**
 * A field source that cuts the first group of `pattern` out of another source's value.
 * @param {Field} field
 * @param {RegExp} pattern
 * @returns {Source}
 */
export function extract(field, pattern) {
  return (scope, wanted) => readField(scope, field, (raw) => pattern.exec(raw)?.[1], wanted);
}

/**
 * @param {Node} first
 * @param {Node} second
 * @returns {Element | null}
 */
export function commonAncestor(first, second) {
  let ancestor = isElement(first) ? first : first.parentElement;
  while (ancestor && !ancestor.contains(second)) ancestor = ancestor.parentElement;
  return ancestor;
}

/**
 * @param {Node} first
 * @param {Node} second
 */
export function precedes(first, second) {
  return Boolean(first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING);
}

/**
 * Only the letters and digits, in lower case, to compare texts whatever their markup.
 * @param {string} text
 */
export function letters(text) {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

/**
 * "postBody js-msg_text2" becomes "post body js msg text".
 * @param {string} names
 */
export function words(names) {
  return names.replace(/([a-z])(?=[A-Z])/g, "$1 ").toLowerCase().replace(/[^a-z]+/g, " ");
}
