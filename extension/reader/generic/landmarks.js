/** Lines that show where a thread starts. */

import { letters } from "../dom.js";

/** @import {Box, Outline} from "./outline.js" */

const BREADCRUMBS = "[class*=crumb i], [id*=crumb i], [aria-label*=crumb i], [itemtype$=BreadcrumbList]";
const FORUM_WORD = /for(?:um|os?\b)|communit|discussion|\bboards?\b|\bquestions\b|论坛|форум/i;

/**
 * The title on a page that makes no heading of it: a line that is most of the window's title.
 * @param {Outline} outline
 * @param {string} windowTitle
 * @returns {Box[]} In the page's order: breadcrumbs and side bars repeat the title too.
 */
export function titleLines({ lines }, windowTitle) {
  const minimum = Math.max(8, windowTitle.length / 2.5);
  return lines.filter(({ text, box }) => !box.boilerplate && text.length >= minimum && windowTitle.includes(text)).map((line) => line.box);
}

/**
 * @param {Outline} outline
 * @param {number} from
 * @returns {number} The first line of running text, or -1.
 */
export function firstParagraph({ lines, total }, from) {
  return lines.findIndex((_, index) => index >= from && total("prose", index, index + 1) >= 60);
}

/**
 * Most forums describe a page to search engines by the first words of its first post.
 * @param {Document} document
 * @param {Outline} outline
 * @param {string} title
 * @returns {number} The line where those words stand, or -1.
 */
export function describedLine(document, { lines }, title) {
  const titleLetters = letters(title);
  for (const meta of document.querySelectorAll("meta[property='og:description'], meta[name=description]")) {
    const description = letters(meta.getAttribute("content") ?? "");
    if (description.length < 15) continue;
    const index = lines.findIndex(({ text, box }) => {
      if (text.length < 18 || box.link || box.boilerplate) return false;
      const start = letters(text.slice(0, 40));
      return start.length >= 12 && description.includes(start) && !titleLetters.includes(start);
    });
    if (index >= 0) return index;
  }
  return -1;
}

/**
 * Whether the breadcrumbs above the title lead back to a forum.
 * @param {Outline} outline
 * @param {number} top The line after the title.
 */
export function breadcrumbsNameForum({ lines }, top) {
  return lines.slice(0, top).some(({ text, box }) => box.link?.element.closest(BREADCRUMBS) && FORUM_WORD.test(text));
}
