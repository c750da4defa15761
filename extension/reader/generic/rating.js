/**
 * Rates a set of similar elements as the posts' bodies. The best set holds the most prose, with a date and an
 * author between each and the next, and as little of those inside as possible.
 */

import { placeOf } from "./outline.js";
import { NAMES } from "./signals.js";

/** @import {Box, Measure, Outline} from "./outline.js" */

// How many lines away from the first and last body their details may stand.
const REACH = 30;
// One pasted log must not outweigh all the other posts.
const MAX_PROSE = 3000;
// The share of posts that must show a detail for it to count as part of their template.
const MOST = 0.7;

/**
 * @param {Box[]} members
 * @param {Outline} outline
 * @param {number} anchor A line known to lie in a post, or -1.
 * @param {boolean} surelyThread The page calls itself a thread, so its dates and authors may go unrecognised.
 * @returns {number} Zero for what cannot be posts.
 */
export function rate(members, outline, anchor, surelyThread) {
  const { total } = outline;
  const count = members.length;
  const prose = members.map((box) => total("prose", box.start, box.end));
  if (prose.filter((letters) => letters >= 10).length < Math.max(count / 4, 1)) return 0;

  /** @param {(box: Box, index: number) => boolean} test */
  const share = (test) => members.filter(test).length / count;
  const within = (/** @type {Measure} */ measure, /** @type {Box} */ box) => total(measure, box.start, box.end);
  const inside = (/** @type {Measure} */ measure) => share((box) => within(measure, box) > 0);
  const leading = (/** @type {Measure} */ measure) => share((box, index) => total(measure, members[index - 1]?.end ?? box.start - REACH, box.end) > 0);
  const trailing = (/** @type {Measure} */ measure) => share((box, index) => total(measure, box.start, members[index + 1]?.start ?? box.end + REACH) > 0);
  const beside = (/** @type {Measure} */ measure) => Math.max(leading(measure), trailing(measure));
  const [dated, signed] = [beside("dates"), beside("authors")];
  const detailed = Math.max(dated, signed);
  const labelled = surelyThread && count > 2 && beside("template") === 1;
  if (detailed < MOST && !labelled) return 0;
  if (count < 4 && dated < MOST && Math.max(...prose) < 80) return 0;
  if (share((box, index) => isListingRow(box, members[index - 1], outline)) > 0.6) return 0;
  if (share((box) => within("linked", box) > within("letters", box) / 2) > 0.6) return 0;
  // A whole section of the page, such as a list of files or of other threads.
  if (count < 4 && share((box, index) => within("dates", box) + within("headlines", box) > 8 + prose[index] / 500) >= 0.5) return 0;

  const evidence = detailed < MOST ? 0.1 : (0.6 * dated + 0.4 * signed) * detailed ** 1.5;
  const purity = (1 - 0.4 * inside("dates") ** 1.5) * (1 - 0.25 * inside("authors") ** 2) * (1 - 0.2 * inside("template") ** 2);
  // Several to a parent, in several parents: these are the parts of posts.
  const parents = new Set(members.map((box) => box.parent)).size;
  const whole = parents > 1 && parents < 0.7 * count ? 0.6 : 1;
  // Details with no text are the posts' headers.
  const headers = share((box, index) => prose[index] < 10 && within("dates", box) + within("authors", box) > 0);
  const named = 1 + 0.1 * share((box) => NAMES.body.test(box.names));
  const anchored = members.some((box) => box.start <= anchor && anchor < box.end) ? 1.7 : 1;
  const weights = prose.map((letters) => (letters ? Math.min(letters, MAX_PROSE) ** 0.7 + 5 : 1));
  return similarWeight(members, weights) * evidence * purity * whole * (1 - headers) * named * anchored * innerBonus(members[0]);
}

/**
 * The rows of a listing are each headed by a link to another page. Further down a long text, a link is the
 * author's own.
 * @param {Box} box
 * @param {Box | undefined} previous
 * @param {Outline} outline
 */
function isListingRow({ start, end }, previous, { total }) {
  const headEnd = total("prose", start, end) > 400 ? Math.min(start + 3, end) : end;
  return total("headlines", Math.max(previous?.end ?? 0, start - 12), headEnd) > 0;
}

/**
 * Of two wrappers around the same text the inner one is the body, but a paragraph is only a part.
 * @param {Box} box
 */
export function innerBonus(box) {
  return box.tag === "p" ? 0.98 : 1 + box.depth / 1e4;
}

/**
 * The weight of the members that share a template. The first may differ, being the opening post; others
 * that do are comments under the posts or side bars, and count against the group.
 * @param {Box[]} members
 * @param {number[]} weights
 */
function similarWeight(members, weights) {
  const classes = (/** @type {Box} */ box) => box.tag + (box.element.getAttribute("class")?.trim() || box.parent?.slot);
  /** @type {Map<string, {box: Box, weight: number}>} */
  const places = new Map();
  for (const [index, box] of members.entries()) {
    const place = places.get(placeOf(box)) ?? { box, weight: 0 };
    places.set(placeOf(box), { box, weight: place.weight + (index ? weights[index] : 0) });
  }
  const [first] = places.values();
  const usual = (first.weight ? first : [...places.values()].reduce((a, b) => (b.weight > a.weight ? b : a))).box;
  const isSimilar = (/** @type {Box} */ box) => placeOf(box) === placeOf(usual) || classes(box) === classes(usual);
  if (members.filter(isSimilar).length < 2) return 0;
  return members.reduce((sum, box, index) => sum + weights[index] * (isSimilar(box) ? 1 : index ? -0.1 : Number(box.tag === usual.tag) * 0.8), 0);
}
