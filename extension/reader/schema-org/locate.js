/** Finds where a page shows a text that its metadata repeats. */

import { commonAncestor, isElement, letters, OURS } from "../dom.js";

/** @import {Steps} from "../types.js" */

const UNSHOWN = `${OURS}, script, style, template, textarea, svg`;
const INLINE = "a, b, i, u, em, strong, span, code, font, p, li, ul, ol, pre, blockquote";
const PROBE = 40;

/**
 * Indexes the page's text, and returns a function that gives the element showing a passage.
 * No stretch of the page is given out twice, so equal posts get different elements.
 * @param {Document} document
 * @param {(element: Element | null) => boolean} isDraft
 * @returns {Steps<(passage: string) => Element | null>}
 */
export function* textLocator(document, isDraft) {
  /** @type {{node: Node, end: number}[]} */
  const spans = [];
  let page = "";
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const text = isElement(node) ? "" : letters(node.nodeValue ?? "");
    const parent = node.parentElement;
    if (!text || parent?.localName === "noscript" || parent?.closest(UNSHOWN) || isDraft(parent)) continue;
    page += text;
    if (spans.push({ node, end: page.length }) % 100 === 0) yield;
  }

  /** @param {number} offset */
  function nodeAt(offset) {
    let [low, high] = [0, spans.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (spans[middle].end > offset) high = middle;
      else low = middle + 1;
    }
    return spans[low].node;
  }

  /** @type {Set<Element>} */
  const taken = new Set();
  return (passage) => {
    const text = letters(passage);
    if (!text) return null;
    const [head, tail] = [text.slice(0, PROBE), text.slice(-PROBE)];
    /** @type {Element | null} */
    let best = null;
    let bestMisfit = Infinity;
    let tries = 0;
    for (let start = page.indexOf(head); start >= 0 && tries++ < 20; start = page.indexOf(head, start + 1)) {
      const tailAt = page.slice(start, start + 2 * text.length + 200).indexOf(tail, Math.floor((text.length - tail.length) / 2));
      const end = start + (tailAt < 0 ? Math.max(head.length, text.length >> 1) : tailAt + tail.length);
      const element = enclosingBlock(commonAncestor(nodeAt(start), nodeAt(end - 1)));
      if (!element || taken.has(element) || element.closest("h1, h2, h3") || element === document.body) continue;
      const quoted = nodeAt(start).parentElement?.closest("blockquote") ? text.length : 0;
      const misfit = Math.abs(letters(element.textContent ?? "").length - text.length) + quoted;
      if (misfit < bestMisfit) [best, bestMisfit] = [element, misfit];
    }
    // Some sites give only the start of a long post, but a short one must fit closely.
    if (!best || bestMisfit > (text.length < 100 ? 2 : 30) * text.length + 60) return null;
    taken.add(best);
    return best;
  };
}

/**
 * Climbs from a lone paragraph to the box that holds it.
 * @param {Element | null} element
 */
function enclosingBlock(element) {
  while (element?.matches(INLINE) && element.parentElement?.textContent?.trim() === element.textContent?.trim()) {
    element = element.parentElement;
  }
  return element;
}
