/** Finds what the user is writing: editors and their previews, which are never read. */

import { words } from "./dom.js";

const EDITABLE = "[contenteditable]:not([contenteditable=false]), [role=textbox], textarea";
// Without their first letters, which may be capitals: a search that ignores case takes several times as long.
const PREVIEW_CANDIDATES = "[class*=review], [id*=review], [class*=raft], [class*=diting]";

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
  const editors = [...document.querySelectorAll(EDITABLE)].map(editorAround);
  const previews = [...document.querySelectorAll(PREVIEW_CANDIDATES)].flatMap((element) => {
    const name = namesOf(element).find((candidate) => PREVIEW.test(candidate));
    return name && /\S/.test(element.textContent ?? "") && !wrapsPage(element) ? [{ name, element }] : [];
  });
  const few = [...Map.groupBy(previews, ({ name }) => name).values()].filter((group) => group.length <= MAX_PREVIEWS);
  return [...editors, ...few.flat().map(({ element }) => element)];
}

/**
 * The field with its toolbar and preview. Names alone would not do: published posts often keep an editor's.
 * @param {Element} field
 */
function editorAround(field) {
  let editor = field;
  for (let box = field.parentElement; box; box = box.parentElement) {
    if (namesOf(box).some((name) => EDITOR.test(name) || PREVIEW.test(name)) && !wrapsPage(box)) editor = box;
  }
  return editor;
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
  const telling = names.filter((name) => /preview|edit|compose|draft|reply/i.test(name));
  return telling.map((name) => words(name).trim()).filter((name) => !OTHER_SENSE.test(name));
}

/** @param {Element} element */
function wrapsPage(element) {
  if (element.matches("html, body, main") || element.querySelector("main")) return true;
  // A draft may have a heading of its own, but the page's comes first.
  return element.contains(element.ownerDocument.querySelector("h1")) || element.getElementsByTagName("*").length > MAX_ELEMENTS;
}
