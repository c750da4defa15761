/** Reads a forum that no table describes, from the structure that its posts repeat. */

import { pageKind } from "../detect.js";
import { isLaterPage } from "../paging.js";
import { guessTitle } from "../title.js";
import { findBodies } from "./bodies.js";
import { clutterIn, framePosts, parentsOf } from "./frames.js";
import { describedLine, firstParagraph, titleLines, trailNamesForum } from "./landmarks.js";
import { findLonePost } from "./lone-post.js";
import { findOpener } from "./opener.js";
import { outlinePage } from "./outline.js";
import { readAlike, readUnalike } from "./posts.js";

/** @import {Finding, Steps} from "../types.js" */
/** @import {Frame} from "./details.js" */
/** @import {Outline} from "./outline.js" */

// On a page that does not call itself a forum, more text than this above the posts is an article.
const MAX_PREAMBLE = 700;

/**
 * @param {Document} document
 * @param {string} url
 * @param {string} [aside] Selects parts of the page to pass over.
 * @returns {Steps<Finding | null>} `doubtful` where no structure repeats, and the posts are a guess.
 */
export function* readGeneric(document, url, aside) {
  const kind = pageKind(document, url);
  if (kind === "other") return null;
  yield;
  const outline = yield* outlinePage(document, url, aside);
  const { title, titleElement } = guessTitle(document);
  const marked = outline.boxes.find((box) => box.element === titleElement);
  const headings = marked ? [marked] : titleLines(outline, document.title);
  const belowTitle = headings[0]?.end ?? 0;
  const anchor = describedLine(document, outline, title ?? "");
  const laterPage = isLaterPage(document, url);

  const bodies = yield* findBodies(outline, anchor >= 0 ? anchor : firstParagraph(outline, belowTitle), kind === "thread");
  const alike = yield* readAlike(framePosts(bodies, outline, belowTitle), outline);
  const { frames, posts } = alike ?? (yield* readUnalike(kind === "thread" ? loneFrames(outline, belowTitle, anchor) : [], outline));
  if (!frames.length) return null;
  const firstLine = frames[0].root.start;
  const heading = headings.findLast((box) => box.end <= firstLine) ?? headings.at(0);
  const top = heading && heading.end <= firstLine ? heading.end : Math.max(firstLine - 60, 0);
  const mayBeArticle = kind === "unknown" && !trailNamesForum(outline, top);
  if (mayBeArticle && outline.total("prose", top, firstLine) > MAX_PREAMBLE) return null;
  if (mayBeArticle && posts.filter((post) => post.author).length <= posts.length / 2) return null;
  for (const [index, parent] of parentsOf(frames).entries()) posts[index].parent = posts[parent];

  const [{ position }] = posts;
  const startsMidway = position === undefined ? laterPage : position > 2 || (laterPage && position > 1);
  const ownOpener = yield* findOpener(outline, { top, anchor, first: frames[0], firstPost: posts[0], startsMidway, titled: top === heading?.end });
  const opener = ownOpener ?? (startsMidway ? null : (posts.shift() ?? null));
  return { reader: "generic", title, titleElement: heading?.element ?? null, opener, replies: posts, omitted: clutterIn(frames, outline), doubtful: !alike };
}

/**
 * A thread of one post, or of two that look unalike.
 * @param {Outline} outline
 * @param {number} top
 * @param {number} anchor
 * @returns {Frame[]}
 */
function loneFrames(outline, top, anchor) {
  const end = outline.lines.length;
  const post = findLonePost(outline, top, end, anchor);
  if (post?.details !== 2) return [];
  const [before, after] = [findLonePost(outline, top, post.root.start, -1), findLonePost(outline, post.root.end, end, -1)];
  const standsApart = (/** @type {Frame} */ other) => other.root.end <= post.root.start || other.root.start >= post.root.end;
  return [before, post, after].filter((frame) => frame !== null).filter((frame) => frame === post || (frame.details === 2 && standsApart(frame)));
}
