/** Reads a forum that no table describes, from the structure that its posts repeat. */

import { pageKind } from "../detect.js";
import { draftsIn } from "../drafts.js";
import { isLaterPage } from "../paging.js";
import { guessTitle } from "../title.js";
import { findBodies } from "./bodies.js";
import { boilerplateIn, parentsOf, postRegions } from "./regions.js";
import { separateComments } from "./comments.js";
import { describedLine, firstParagraph, titleLines } from "./landmarks.js";
import { findLonePost } from "./lone-post.js";
import { findOpener } from "./opener.js";
import { isOtherPage } from "./other-pages.js";
import { outlinePage } from "./outline.js";
import { readSimilar, readDissimilar } from "./posts.js";

/** @import {Finding, Steps} from "../types.js" */
/** @import {Region} from "./details.js" */
/** @import {Outline} from "./outline.js" */

/**
 * @param {Document} document
 * @param {string} url
 * @param {string} [ignore] Selects parts of the page to pass over.
 * @returns {Steps<Finding | null>} `incomplete` where no structure repeats, and the posts are a guess.
 */
export function* readGeneric(document, url, ignore) {
  const kind = pageKind(document, url);
  if (kind === "other") return null;
  yield;
  const drafts = draftsIn(document);
  const outline = yield* outlinePage(document, url, drafts, ignore);
  const { title, titleElement } = guessTitle(document);
  const marked = outline.boxes.find((box) => box.element === titleElement);
  const headings = marked ? [marked] : titleLines(outline, document.title);
  const belowTitle = headings[0]?.end ?? 0;
  const anchor = describedLine(document, outline, title ?? "");
  const laterPage = isLaterPage(document, url);

  const bodies = yield* findBodies(outline, anchor >= 0 ? anchor : firstParagraph(outline, belowTitle), kind === "thread");
  const similar = yield* readSimilar(postRegions(bodies, outline, belowTitle), outline);
  const { regions, posts, labels } = similar ?? (yield* readDissimilar(kind === "thread" ? loneRegions(outline, belowTitle, anchor) : [], outline));
  if (!regions.length) return null;
  const firstLine = regions[0].root.start;
  const heading = headings.findLast((box) => box.end <= firstLine) ?? headings.at(0);
  const top = heading && heading.end <= firstLine ? heading.end : Math.max(firstLine - 60, 0);
  for (const [index, parent] of parentsOf(regions).entries()) posts[index].parent = posts[parent];

  const [{ position }] = posts;
  const startsMidway = position === undefined ? laterPage : position > 2 || (laterPage && position > 1);
  const ownOpener = yield* findOpener(outline, { top, anchor, first: regions[0], firstPost: posts[0], startsMidway, labels, titled: top === heading?.end });
  if (isOtherPage({ kind, regions, posts, opener: ownOpener, top, outline, title: title ?? "", url })) return null;
  const replies = separateComments(regions, posts);
  const opener = ownOpener ?? (startsMidway ? null : (replies.shift() ?? null));
  const omitted = [...drafts, ...boilerplateIn(regions, outline)];
  return { reader: "generic", title, titleElement: heading?.element ?? null, opener, replies, omitted, incomplete: !similar };
}

/**
 * A thread of one post, or of two that look different.
 * @param {Outline} outline
 * @param {number} top
 * @param {number} anchor
 * @returns {Region[]}
 */
function loneRegions(outline, top, anchor) {
  const end = outline.lines.length;
  const post = findLonePost(outline, top, end, anchor);
  if (post?.details !== 2) return [];
  const [before, after] = [findLonePost(outline, top, post.root.start, -1), findLonePost(outline, post.root.end, end, -1)];
  const standsApart = (/** @type {Region} */ other) => other.root.end <= post.root.start || other.root.start >= post.root.end;
  return [before, post, after].filter((region) => region !== null).filter((region) => region === post || (region.details === 2 && standsApart(region)));
}
