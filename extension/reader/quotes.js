/** Tells a quotation, however the forum draws it. */

import { words } from "./dom.js";

const QUOTE = /quote|\b(?:zitat|citation)\b/;
// Buttons for quoting, and wrappers whose text may be quoted.
const NOT_QUOTE = /select|to quote|quoteable|\b(?:buttons?|btn|controls?|has|with|no|js|multi|highlight)\b/;
const LABEL = /^\s*(quote|zitat|citation|cita|citazione|citação|citaat|cytat|цитата)\s*:?\s*$/i;
const BOXES = new Set(["div", "aside", "td", "table", "fieldset"]);

/** @param {string} classes */
export function namesQuote(classes) {
  return /quote|zitat|citation/i.test(classes) && classes.split(/\s+/).map(words).some((name) => QUOTE.test(name) && !NOT_QUOTE.test(name));
}

/** @param {Element} element */
export function isQuote(element) {
  const tag = element.localName;
  if (tag === "blockquote") return true;
  if (tag === "span") return element.getAttribute("class") === "quote";
  return BOXES.has(tag) && (namesQuote(element.getAttribute("class") ?? "") || isLabelledQuote(element));
}

/**
 * Older forums draw a quotation as an unmarked box: a "Quote:" label, then a table or a panel.
 * @param {Element} element
 */
function isLabelledQuote({ localName, firstElementChild: label, childElementCount }) {
  const next = label?.nextElementSibling?.localName;
  return localName === "div" && (next === "table" || (next === "div" && childElementCount === 2)) && LABEL.test(label?.textContent ?? "");
}

/**
 * @param {Element} parent
 * @returns {Element[]} The quotations in it, without those that they quote in turn.
 */
export function outerQuotes(parent) {
  return [...parent.children].flatMap((child) => (isQuote(child) ? [child] : outerQuotes(child)));
}
