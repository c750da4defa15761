/** Finds what the user is writing: editors and their previews, which are never read. */

import { words } from "./dom.js";

const EDITABLE = "[contenteditable]:not([contenteditable=false]), [role=textbox], textarea";
const CANDIDATES = ["preview", "edit", "compose", "draft", "reply"].map((word) => `[class*=${word} i], [id*=${word} i]`).join();

const PART = "(?: (?:area|body|box|container|content|pane|panel|post|wrap|wrapper))?$";
const EDITOR = new RegExp(`\\b(?:editor|composer?|quick ?reply|reply ?(?:form|box))${PART}`);
const PREVIEW = new RegExp(`(?:preview|\\bdraft|\\bediting)${PART}`);
// A state of the page, a subject of discussion, or a preview of something else.
const OTHER_SENSE = /\b(?:has|with|no|show|hide|on|tag|category|forum|node|user|link|url|image|img|media|video|file|attachment|embed|card|code|math)\b/;

// A bigger element is a wrapper that is named after what it holds.
const MAX_ELEMENTS = 600;
// More previews than this, outside any editor, are posts that have been cut short.
const MAX_PREVIEWS = 2;

/**
 * @param {Document} document
 * @returns {Element[]}
 */
export function draftsIn(document) {
  const drafts = [...document.querySelectorAll(EDITABLE)];
  /** @type {{name: string, element: Element}[]} */
  const previews = [];
  for (const element of document.querySelectorAll(CANDIDATES)) {
    const names = namesOf(element);
    const name = names.find((candidate) => PREVIEW.test(candidate));
    // Published posts often keep an editor's class names, so an editor must have a field.
    const isEditor = (name || names.some((candidate) => EDITOR.test(candidate))) && element.querySelector(EDITABLE);
    if (!(name || isEditor) || wrapsPage(element)) continue;
    if (isEditor) drafts.push(element);
    else if (name && /\S/.test(element.textContent ?? "")) previews.push({ name, element });
  }
  const few = [...Map.groupBy(previews, ({ name }) => name).values()].filter((group) => group.length <= MAX_PREVIEWS);
  return [...drafts, ...few.flat().map(({ element }) => element)];
}

/**
 * @param {Element[]} drafts
 * @returns {(element: Element | null) => boolean} Tells whether an element is one of them, or lies in one.
 */
export function insideAny(drafts) {
  const all = new Set(drafts);
  return (element) => {
    while (element && !all.has(element)) element = element.parentElement;
    return element !== null;
  };
}

/** @param {Element} element */
function namesOf(element) {
  const names = [...element.classList, element.getAttribute("id") ?? ""];
  return names.map((name) => words(name).trim()).filter((name) => !OTHER_SENSE.test(name));
}

/** @param {Element} element */
function wrapsPage(element) {
  if (element.matches("html, body, main, :has(main)")) return true;
  // A draft may have a heading of its own, but the page's comes first.
  return element.contains(element.ownerDocument.querySelector("h1")) || element.getElementsByTagName("*").length > MAX_ELEMENTS;
}
