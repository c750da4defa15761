/** Tells the labels that a template repeats in every post, such as "Sender" or "Post history", from authors' names. */

import { letters } from "../dom.js";
import { isProfileLink, placeOf } from "./outline.js";
import { NAMES } from "./signals.js";

/** @import {Region} from "./details.js" */
/** @import {Line, Outline} from "./outline.js" */

// With this many posts, the first may lack a label that the others have.
const MANY = 5;
const MAX_LABEL = 40;
const PROFILE_SECTION = /profile?$|posts?$|history$|^(?:messages?|user|member|activity|follow|contact|sender|author)$/;

/**
 * @param {Region[]} regions
 * @param {Outline} outline
 * @returns {Set<Line>}
 */
export function labelsIn(regions, { lines }) {
  /** @type {Map<string, {lines: Line[], posts: Set<number>}>} */
  const groups = new Map();
  let post = 0;
  for (const [index, line] of lines.entries()) {
    while (regions[post]?.root.end <= index) post++;
    if (!line.repeated || line.text.length > MAX_LABEL) continue;
    const key = placeOf(line.box) + line.text;
    const group = groups.get(key) ?? { lines: [], posts: new Set() };
    groups.set(key, group);
    group.lines.push(line);
    group.posts.add(post);
  }
  const expected = [...regions.keys()].slice(Number(regions.length >= MANY));
  const inEveryPost = (/** @type {Set<number>} */ posts) => regions.length > 1 && expected.every((index) => posts.has(index));
  return new Set([...groups.values()].filter((group) => isLabel(group.lines, inEveryPost(group.posts))).flatMap((group) => group.lines));
}

/**
 * @param {Line[]} group The same words in the same place.
 * @param {boolean} inEveryPost
 */
function isLabel(group, inEveryPost) {
  if (group.some(linksToItsName)) return false;
  // One name leads to one profile, but a label leads to each author's.
  const addresses = new Set(group.flatMap(({ box }) => box.link?.element.getAttribute("href")?.replace(/#.*/, "") || []));
  if (addresses.size > 1 && (inEveryPost || group.every(({ box }) => isProfileLink(box.link)))) return true;
  if (!inEveryPost) return false;
  // One person may have written every post, but only the markup can say so.
  const [{ box, author }] = group;
  return !(author && (box.link || (NAMES.username.test(box.names) && !/label|head|title|caption/.test(box.names))));
}

/**
 * Whether a line is a link whose address repeats it, as /users/mei does.
 * @param {Line} line
 */
export function linksToItsName({ box, text }) {
  const name = letters(text);
  const parts = box.link?.element.getAttribute("href")?.split(/[/?&=]/) ?? [];
  const bare = (/** @type {string} */ part) => letters(part.replace(/^\d+-|[.-]\d+$/, ""));
  return name !== "" && !PROFILE_SECTION.test(name) && parts.some((part) => bare(part) === name || letters(part) === name);
}
