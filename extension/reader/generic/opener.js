/** Decides whether the thread opens above the first of its similar posts. */

import { readDetails } from "./details.js";
import { findLonePost } from "./lone-post.js";

/** @import {FoundPost, Steps} from "../types.js" */
/** @import {Region} from "./details.js" */
/** @import {Box, Line, Outline} from "./outline.js" */

/**
 * @typedef {object} Head What is known of the top of the thread.
 * @property {number} top The first line that may belong to an opening post.
 * @property {boolean} titled That line follows the title.
 * @property {number} anchor The line that the page's description quotes, or -1.
 * @property {Region} first
 * @property {FoundPost & {position?: number}} firstPost
 * @property {boolean} startsMidway
 * @property {Set<Line>} labels
 */

// A byline stands this close under the title.
const BYLINE_LINES = 10;

/**
 * @param {Outline} outline
 * @param {Head} head
 * @returns {Steps<FoundPost | null>} Null where there is no opening post above the similar ones.
 */
export function* findOpener(outline, { top, titled, anchor, first, firstPost, startsMidway, labels }) {
  const quotes = (/** @type {Box} */ box) => box.start <= anchor && anchor < box.end;
  const answers = isAnswer(first);
  const lone = quotes(first.body) && !answers ? null : findLonePost(outline, top, first.root.start, anchor);
  // A page may hold a second copy of its first post, for small screens or for sharing.
  if (lone && outline.lines[lone.body.start].text !== outline.lines[first.body.start]?.text) {
    const [post] = yield* readDetails([lone], outline, labels);
    // A line such as "Started by Ann" heads the thread; it does not sign the notice below it.
    const ownAuthor = post.author !== undefined && post.author !== firstPost.author;
    const follows = answers || firstPost.position === 2;
    const signed = lone.details === 2;
    if (quotes(lone.body) ? signed || ownAuthor || follows : (signed && ownAuthor && firstPost.position !== 1) || (follows && lone.details)) return post;
  }
  if (startsMidway || !titled || firstPost.position === 1) return null;

  // A link, or a question that is all in its title.
  const above = outline.lines.slice(top, Math.min(top + BYLINE_LINES, first.body.start)).filter((line) => line.box.end <= first.root.start);
  const byline = above.findIndex((line) => line.author && line.box.link && !labels.has(line));
  const dated = above.slice(Math.max(byline - 2, 0), byline + 3).some((line) => line.date);
  const otherAuthor = byline >= 0 && dated && firstPost.author && !above.some((line) => line.text.includes(firstPost.author ?? ""));
  return otherAuthor || answers ? { root: null, body: null, id: "title", author: otherAuthor ? above[byline].text : undefined } : null;
}

/**
 * Whether the markup calls a post an answer.
 * @param {Region} region
 */
function isAnswer({ root, body }) {
  for (let box = /** @type {Box | null} */ (body); box && box !== root.parent; box = box.parent) {
    if (/\banswer\b/.test(box.names) && !/\b(has|is|solved|question(?! answer))\b/.test(box.names)) return true;
  }
  return false;
}
