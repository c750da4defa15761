/** From the bodies outward to their containers and tree, and inward to the boilerplate among the text. */

import { textOf } from "../dom.js";
import { placeOf } from "./outline.js";

/** @import {Region} from "./details.js" */
/** @import {Box, Outline} from "./outline.js" */

/**
 * Finds the regions of the bodies, less those that only share their class: empty advert slots, and side bars, which
 * lack the date that the others have.
 * @param {Box[]} bodies
 * @param {Outline} outline
 * @param {number} top The line after the title.
 * @returns {Region[]}
 */
export function postRegions(bodies, { lines, total }, top) {
  const filled = bodies.filter((box) => box.end > box.start || /\S/.test(textOf(box.element)) || box.element.querySelector("img, video, iframe"));
  const regions = regionsAround(filled);
  const isDated = (/** @type {Region} */ { root }) => total("dates", root.start, root.end) > 0;
  const dated = regions.filter(isDated);
  if (dated.length <= regions.length / 2) return regions;
  const usualPlaces = new Set(dated.map(({ body }) => placeOf(body)));
  // An opening post in a style of its own may have its date further out.
  const opener = regions.find(({ body }) => body.start >= top);
  const isSideBar = (/** @type {Region} */ region) => region.body.end <= top && region === regions[0] && opener && regions[1] === opener && placeOf(region.root) !== placeOf(opener.root);
  const posts = regions.filter((region) => (isDated(region) || region === opener || usualPlaces.has(placeOf(region.body))) && !isSideBar(region));
  return regionsAround(withoutPinnedCopy(posts.map((region) => region.body), lines));
}

/**
 * Many forums show the accepted answer twice: in its place, and in a box under the question.
 * @param {Box[]} bodies
 * @param {Outline["lines"]} lines
 */
function withoutPinnedCopy(bodies, lines) {
  const textIn = (/** @type {Box} */ box) => lines.slice(box.start, box.end).map((line) => line.text).join(" ");
  const [, second, ...rest] = bodies;
  const text = second && textIn(second);
  const isCopy = text && rest.some((box) => box.depth !== second.depth && textIn(box) === text);
  return isCopy ? bodies.filter((box) => box !== second) : bodies;
}

/**
 * Gives each body its root: the largest box around it that holds no other, and no more than is usual.
 * @param {Box[]} bodies
 * @returns {Region[]}
 */
function regionsAround(bodies) {
  const chains = bodies.map((body, index) => {
    const others = [bodies[index - 1], bodies[index + 1]].filter(Boolean);
    const chain = [body];
    for (let box = body.parent; box && !others.some((other) => box?.element.contains(other.element)); box = box.parent) chain.push(box);
    return chain;
  });
  const heights = chains.map((chain) => chain.length).sort((a, b) => a - b);
  const usual = heights[(heights.length - 1) >> 1];
  const tallest = bodies.length > 2 ? heights[heights.length - 2] : usual;
  return chains.map((chain) => ({ body: chain[0], root: chain[Math.min(chain.length, tallest) - 1] }));
}

/**
 * A reply lies deeper than its parent, inside a box that starts with the parent.
 * @param {Region[]} regions
 * @returns {number[]} For each post, its parent's index or -1.
 */
export function parentsOf(regions) {
  /** @type {number[]} */
  const open = [];
  return regions.map(({ body }, index) => {
    while (open.length && regions[open[open.length - 1]].body.depth >= body.depth) open.pop();
    const candidate = open.at(-1) ?? -1;
    open.push(index);
    return regions[candidate]?.root.parent?.element.contains(body.element) ? candidate : -1;
  });
}

/**
 * What lies inside the bodies and is no part of the text: signatures and controls, and parts that most
 * bodies have and that hold details rather than prose.
 * @param {Region[]} regions
 * @param {Outline} outline
 * @returns {Element[]}
 */
export function boilerplateIn(regions, { total }) {
  /** @type {Element[]} */
  const boilerplate = [];
  /** @type {Map<string, {boxes: Box[], bodies: Set<Box>}>} */
  const parts = new Map();
  for (const { body } of regions) {
    for (const box of [...body.children, ...body.children.flatMap((child) => child.children)]) {
      if (box.boilerplate) boilerplate.push(box.element);
      const sum = (/** @type {import("./outline.js").Measure} */ measure) => total(measure, box.start, box.end);
      const details = sum("dates") + sum("authors") + sum("template");
      if (box.quoted || !details || sum("prose") > 25 * details) continue;
      const part = parts.get(placeOf(box)) ?? { boxes: [], bodies: new Set() };
      part.boxes.push(box);
      part.bodies.add(body);
      parts.set(placeOf(box), part);
    }
  }
  const proseIn = (/** @type {Box[]} */ boxes) => boxes.reduce((sum, box) => sum + total("prose", box.start, box.end), 0);
  const allProse = proseIn(regions.map((region) => region.body));
  for (const { boxes, bodies } of parts.values()) {
    const isText = (boxes[0].slot === "p." && boxes.length > bodies.size) || proseIn(boxes) > allProse / 4;
    if (!isText && bodies.size >= Math.max(2, 0.8 * regions.length)) boilerplate.push(...boxes.map((box) => box.element));
  }
  return boilerplate;
}
