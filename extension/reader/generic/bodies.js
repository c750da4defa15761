/**
 * Finds the posts' bodies: the set of alike elements that holds the most prose, with a date and an author
 * between each and the next, and as little of those inside as possible.
 */

import { placeOf } from "./outline.js";
import { NAMES } from "./signals.js";

/** @import {Steps} from "../types.js" */
/** @import {Box, Measure, Outline} from "./outline.js" */

const NEVER_A_BODY = new Set("a b i u em strong small sub sup code time h1 h2 h3 h4 h5 h6 th dt abbr cite bdi".split(" "));
const MAX_CLASSES = 5;
// How many lines away from the first and last body their details may stand.
const REACH = 30;

/**
 * @param {Box} box
 */
export function mayBeBody(box) {
  return !NEVER_A_BODY.has(box.tag) && !box.chrome && !box.quoted && !box.link && box.parent !== null;
}

/**
 * @param {Outline} outline
 * @param {number} anchor A line known to lie in a post, or -1.
 * @returns {Steps<Box[]>} Empty where nothing repeats like posts.
 */
export function* findBodies(outline, anchor) {
  const candidates = [];
  for (const group of yield* alikeBoxes(outline.boxes)) {
    if (group.length < 2) continue;
    yield;
    const members = innermost(group);
    const score = members.length > 1 ? rate(members, outline, anchor) : 0;
    if (score > 0) candidates.push({ members, score });
  }
  const [best, ...others] = candidates.sort((a, b) => b.score - a.score);
  if (!best) return [];
  const main = others.find(({ members, score }) => score > best.score / 4 && areRemarksOn(best.members, members, outline));
  return (main ?? best).members;
}

/**
 * Many short remarks under a few long posts can outweigh them.
 * @param {Box[]} remarks
 * @param {Box[]} posts
 * @param {Outline} outline
 */
function areRemarksOn(remarks, posts, { total }) {
  const meanProse = (/** @type {Box[]} */ boxes) => boxes.reduce((sum, box) => sum + total("prose", box.start, box.end), 0) / boxes.length;
  // Either group may have taken in the opening post.
  const later = remarks.slice(1);
  if (posts.length >= remarks.length || posts[0].start > later[0].start || meanProse(posts) < 1.5 * meanProse(later)) return false;
  const inPosts = linesOf(posts);
  const others = later.filter((box) => !inPosts.has(box.start));
  const interleaved = others.length > later.length / 2 && posts[posts.length - 1].start > others[0].start;
  // Nested replies look like their parents; remarks do not.
  const remarkPlaces = new Set(others.map(placeOf));
  const alike = [...posts, ...later.filter((box) => inPosts.has(box.start))].some((box) => remarkPlaces.has(placeOf(box)));
  return interleaved && !alike && posts.filter((box) => total("dates", box.start, box.end)).length <= posts.length / 2;
}

/** @param {Box[]} boxes */
function linesOf(boxes) {
  return new Set(boxes.flatMap(({ start, end }) => Array.from({ length: end - start }, (_, offset) => start + offset)));
}

/**
 * Groups boxes in every way in which a template may repeat itself: by a class alone, which also finds
 * nested replies and an opening post set apart, and by class or position under alike ancestors.
 * @param {Box[]} boxes
 * @returns {Steps<Iterable<Box[]>>}
 */
function* alikeBoxes(boxes) {
  /** @type {Map<string, Box[]>} */
  const groups = new Map();
  /** @type {Map<string, number>} */
  const numbers = new Map();
  const numberOf = (/** @type {string} */ key) => numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
  /** @type {Map<Box | null, {path: number, route: number, seen: Map<string, number>}>} */
  const contexts = new Map([[null, { path: -1, route: -1, seen: new Map() }]]);

  for (const [index, box] of boxes.entries()) {
    if (index % 200 === 0) yield;
    const above = contexts.get(box.parent);
    if (!above || box.chrome || box.quoted || box.link) continue;
    const nth = above.seen.get(box.slot) ?? 0;
    above.seen.set(box.slot, nth + 1);
    const labels = labelsOf(box);
    // `path` is the tags down from the top, and `route` the way down from the nearest labelled box.
    const path = numberOf(`${above.path}/${box.tag}`);
    const route = numberOf(labels.length ? labels[0] : `${above.route}>${box.tag}${nth}`);
    if (box.children.length) contexts.set(box, { path, route, seen: new Map() });
    if (!mayBeBody(box)) continue;
    const keys = labels.length
      ? [...labels.flatMap((label) => [label, `${path}${label}`]), `${above.route}>${labels[0]}`, `${path}${labels[0]}:${nth}`]
      : [`${path}`, `${path}:${nth}`, `route${route}`, `${above.route}>${box.tag}`];
    if (!labels.length && box === box.parent?.children.at(-1)) keys.push(`${path}:last`);
    for (const key of new Set(keys)) {
      const group = groups.get(key);
      if (group) group.push(box);
      else groups.set(key, [box]);
    }
  }
  return groups.values();
}

/**
 * The names that a box may share with its like, without the numbers that tell them apart.
 * @param {Box} box
 */
function labelsOf({ element, tag }) {
  const isTelling = tag === "article" || tag.includes("-");
  if (!element.hasAttributes()) return isTelling ? [`<${tag}`] : [];
  const classes = element.getAttribute("class")?.replace(/\d+/g, "").match(/\S+/g) ?? [];
  const labels = classes.slice(0, MAX_CLASSES).map((name) => `.${name}`);
  if (classes.length > 1) labels.push(`.${classes.join(".")}`);
  const id = element.getAttribute("id");
  if (id && /\d/.test(id)) labels.push(`#${id.replace(/\d.*/, "")}`);
  for (const name of ["itemprop", "data-testid", "data-role", "slot"]) {
    const value = element.getAttribute(name);
    if (value) labels.push(`@${value.replace(/\d+/g, "")}`);
  }
  return isTelling ? [...labels, `<${tag}`] : labels;
}

/**
 * @param {Box[]} group In the page's order.
 * @returns {Box[]} Without those that hold another.
 */
function innermost(group) {
  return group.filter((box, index) => {
    const next = group[index + 1];
    return !next || next.depth <= box.depth || next.start >= box.end;
  });
}

/**
 * @param {Box[]} members
 * @param {Outline} outline
 * @param {number} anchor
 * @returns {number} Zero for what cannot be posts.
 */
function rate(members, { total }, anchor) {
  const count = members.length;
  const prose = members.map((box) => total("prose", box.start, box.end));
  const weights = prose.map((letters) => (letters ? letters ** 0.7 + 5 : 1));
  if (prose.filter((letters) => letters >= 10).length < Math.max(count / 4, 1)) return 0;

  /** @param {(box: Box, index: number) => boolean} test */
  const share = (test) => members.filter(test).length / count;
  const inside = (/** @type {Measure} */ measure) => share((box) => total(measure, box.start, box.end) > 0);
  const leading = (/** @type {Measure} */ measure) => share((box, index) => total(measure, members[index - 1]?.end ?? box.start - REACH, box.end) > 0);
  const trailing = (/** @type {Measure} */ measure) => share((box, index) => total(measure, box.start, members[index + 1]?.start ?? box.end + REACH) > 0);
  const [dated, signed] = /** @type {Measure[]} */ (["dates", "authors"]).map((measure) => Math.max(leading(measure), trailing(measure)));
  if (Math.max(dated, signed) < 0.7) return 0;
  // The rows of a listing each link to another page.
  if (share((box, index) => total("headlines", Math.max(members[index - 1]?.end ?? 0, box.start - 12), box.end) > 0) > 0.6) return 0;
  if (count < 4 && dated < 0.7 && Math.max(...prose) < 80) return 0;

  if (share((box) => total("linked", box.start, box.end) > total("letters", box.start, box.end) / 2) > 0.6) return 0;
  // A whole section of the page, such as a list of files or of other threads.
  if (share((box) => total("dates", box.start, box.end) + total("headlines", box.start, box.end) > 8) >= 0.5 && count < 4) return 0;

  const evidence = (0.6 * dated + 0.4 * signed) * Math.max(dated, signed) ** 1.5;
  const purity = (1 - 0.4 * inside("dates") ** 1.5) * (1 - 0.25 * inside("authors") ** 2) * (1 - 0.2 * inside("template") ** 2);
  // Several to a parent, in several parents: these are the parts of posts.
  const parents = new Set(members.map((box) => box.parent)).size;
  const whole = parents > 1 && parents < 0.7 * count ? 0.6 : 1;
  const named = 1 + 0.1 * share((box) => NAMES.body.test(box.names));
  const anchored = members.some((box) => box.start <= anchor && anchor < box.end) ? 1.7 : 1;
  return alikeWeight(members, weights) * evidence * purity * whole * named * anchored * tightness(members[0]);
}

/**
 * Of two wrappers around the same text the inner one is the body, but a paragraph is only a part.
 * @param {Box} box
 */
export function tightness(box) {
  return box.tag === "p" ? 0.98 : 1 + box.depth / 1e4;
}

/**
 * The weight of the members that share a template. The first may differ, being the opening post; others
 * that do are remarks under the posts or side bars, and count against the group.
 * @param {Box[]} members
 * @param {number[]} weights
 */
function alikeWeight(members, weights) {
  const classes = (/** @type {Box} */ box) => box.tag + (box.element.getAttribute("class")?.trim() || box.parent?.slot);
  /** @type {Map<string, {box: Box, weight: number}>} */
  const places = new Map();
  for (const [index, box] of members.entries()) {
    const place = places.get(placeOf(box)) ?? { box, weight: 0 };
    places.set(placeOf(box), { box, weight: place.weight + (index ? weights[index] : 0) });
  }
  const [first] = places.values();
  const usual = (first.weight ? first : [...places.values()].reduce((a, b) => (b.weight > a.weight ? b : a))).box;
  const isAlike = (/** @type {Box} */ box) => placeOf(box) === placeOf(usual) || classes(box) === classes(usual);
  if (members.filter(isAlike).length < 2) return 0;
  return members.reduce((sum, box, index) => sum + weights[index] * (isAlike(box) ? 1 : index ? -0.1 : Number(box.tag === usual.tag) * 0.8), 0);
}
