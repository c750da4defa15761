/** Finds a post whose markup nothing else repeats: an opening post in a style of its own, or an only reply. */

import { mayBeBody } from "./similar.js";
import { innerBonus } from "./rating.js";
import { NAMES } from "./signals.js";

/** @import {Box, Measure, Outline} from "./outline.js" */

/** @typedef {{root: Box, body: Box, details: number}} LoneRegion `details` is 2 with both a date and an author. */

const MIN_PROSE = 20;
// How many lines may lie between a post's text and its date or author.
const REACH = 25;

/**
 * @param {Outline} outline
 * @param {number} from The first line to look at.
 * @param {number} to The line after the last.
 * @param {number} anchor A line known to lie in the opening post, or -1.
 * @returns {LoneRegion | null}
 */
export function findLonePost(outline, from, to, anchor) {
  const { boxes, total } = outline;
  const anchored = from <= anchor && anchor < to;
  /** @type {Box | undefined} */
  let body;
  let bestScore = 0;
  for (const box of boxes) {
    if (box.start < from || box.end > to || !mayBeBody(box)) continue;
    if (anchored && (anchor < box.start || anchor >= box.end)) continue;
    const prose = total("prose", box.start, box.end);
    const letters = total("letters", box.start, box.end);
    if (prose < (anchored ? 1 : MIN_PROSE) || prose < letters / 3) continue;
    const inside = (/** @type {Measure} */ measure) => total(measure, box.start, box.end);
    const near = (/** @type {Measure} */ measure) => total(measure, box.start - REACH, Math.min(box.end + REACH, to)) > inside(measure);
    const boilerplate = (inside("dates") + inside("authors") + inside("headlines") + inside("template") / 2) / (1 + prose / 2000);
    const details = (near("dates") ? 1 : 0.4) * (near("authors") ? 1 : 0.4);
    const score = prose ** 0.6 * Math.min(prose / letters, 1) * 0.8 ** boilerplate * details * (NAMES.body.test(box.names) ? 1.1 : 1) * innerBonus(box);
    if (score > bestScore) [body, bestScore] = [box, score];
  }
  if (!body) return null;

  const region = regionAround(outline, body, 0, to);
  return region.details || anchored ? region : null;
}

/**
 * Widens a body until it takes in a date and an author.
 * @param {Outline} outline
 * @param {Box} body
 * @param {number} from The line after the previous post.
 * @param {number} to The line where the next post starts.
 * @returns {LoneRegion}
 */
export function regionAround({ total }, body, from, to) {
  const detailsIn = (/** @type {Box} */ box) =>
    /** @type {Measure[]} */ (["dates", "authors"]).filter(
      (measure) => total(measure, Math.max(box.start, body.start - REACH), body.start) + total(measure, body.end, Math.min(box.end, body.end + REACH)) > 0,
    ).length;
  let root = body;
  for (let box = body.parent; box?.parent && from <= box.start && box.end <= to; box = box.parent) if (detailsIn(box) > detailsIn(root)) root = box;
  return { root, body, details: detailsIn(root) };
}
