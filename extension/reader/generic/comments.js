/** Reads the comments under posts where no table describes them: a list that its markup calls comments. */

import { OURS, precedes, words } from "../dom.js";
import { insideAny } from "../drafts.js";
import { readDetails } from "./details.js";
import { outlineElement } from "./outline.js";
import { innerBonus } from "./rating.js";
import { NAMES } from "./signals.js";
import { mayBeBody } from "./similar.js";

/** @import {FoundPost, Steps} from "../types.js" */
/** @import {Region} from "./details.js" */
/** @import {Box, Outline} from "./outline.js" */

const CANDIDATES = "[class*=comment i], [id*=comment i], [class*=c-list]";
const LIST = /\b(?:comments|comment list|c list)\b/;
const OTHER_LIST = /\b(?:recent|latest|popular|count|link|form)\b/;

/**
 * Gives `comments` to the posts that have none yet.
 * @param {FoundPost[]} posts In the page's order.
 * @param {Element[]} omitted What is not to be read, such as drafts.
 * @param {Document} document
 * @param {string} url
 * @returns {Steps<void>}
 */
export function* findComments(posts, omitted, document, url) {
  const shown = posts.filter((post) => post.body);
  const described = new Set(shown.filter((post) => post.comments?.length));
  const passedOver = new Set([...omitted, ...document.querySelectorAll(OURS)]);
  const isUnread = insideAny([...passedOver]);
  /** @type {Element | undefined} */
  let previous;
  let next = 0;
  for (const list of document.querySelectorAll(CANDIDATES)) {
    const names = words(`${list.getAttribute("class")} ${list.getAttribute("id")}`);
    if (!LIST.test(names) || OTHER_LIST.test(names) || previous?.contains(list) || isUnread(list)) continue;
    yield;
    while (shown[next] && precedes(/** @type {Element} */ (shown[next].body), list)) next++;
    const post = shown[next - 1];
    if (!post || described.has(post) || !liesUnder(list, post, shown[next])) continue;
    previous = list;
    const outline = yield* outlineElement(list, url, passedOver);
    for (const root of signedItems(outline.boxes[0], outline)) {
      const body = textIn(root, outline);
      if (body) (post.comments ??= []).push(...(yield* readDetails([{ root, body }], outline)));
    }
  }
}

/**
 * Comments that look like the answers above them are found with those. The markup's names tell them apart.
 * @param {Region[]} regions
 * @param {FoundPost[]} posts One for each region.
 * @returns {FoundPost[]} The posts that are no comments, with theirs.
 */
export function separateComments(regions, posts) {
  /** @type {FoundPost | undefined} */
  let above;
  return posts.filter((post, index) => {
    /** @type {Box | null} */
    let box = regions[index].body;
    let inComment = false;
    for (; box && !box.element.contains(above?.body ?? null); box = box.parent) inComment ||= /^comment\b| comment$/.test(box.names);
    const isComment = above && inComment && /\banswer\b/.test(`${box?.names} ${box?.parent?.names}`);
    if (above && isComment) (above.comments ??= []).push(post);
    else above = post;
    return !isComment;
  });
}

/**
 * @param {Element} list
 * @param {FoundPost} post The last that starts before it.
 * @param {FoundPost | undefined} next
 */
function liesUnder(list, { root, body }, next) {
  if (!root || body?.contains(list) || (next && (list.contains(next.body) || next.root?.contains(list)))) return false;
  return root.contains(list) || list.previousElementSibling === root || Boolean(next && root.parentElement?.contains(list));
}

/**
 * Splits a list into its comments, each with an author and a date.
 * @param {Box} box
 * @param {Outline} outline
 * @returns {Box[]}
 */
function signedItems(box, outline) {
  const isSigned = (/** @type {Box} */ { start, end }) => outline.total("dates", start, end) > 0 && outline.total("authors", start, end) > 0;
  const signed = box.children.filter(isSigned);
  const items = signed.flatMap((child) => signedItems(child, outline));
  // A byline is signed too, but leaves the comment's text outside.
  const isWrapper = items.length > 1 || (items.length === 1 && outline.total("prose", items[0].start, items[0].end) > 0.8 * outline.total("prose", box.start, box.end));
  return isWrapper ? items : [box].filter(isSigned);
}

/**
 * The box in a comment with the most prose and the fewest details.
 * @param {Box} item
 * @param {Outline} outline
 * @returns {Box | undefined}
 */
function textIn(item, { total }) {
  /** @type {(box: Box) => Box[]} */
  const descendants = (box) => box.children.flatMap((child) => [child, ...descendants(child)]);
  const details = (/** @type {Box} */ { start, end }) => total("dates", start, end) + total("authors", start, end);
  const rate = (/** @type {Box} */ box) => total("prose", box.start, box.end) * 0.5 ** details(box) * innerBonus(box) * (NAMES.body.test(box.names) ? 1.1 : 1);
  return descendants(item).filter((box) => mayBeBody(box) && rate(box) > 0).sort((a, b) => rate(b) - rate(a))[0];
}
