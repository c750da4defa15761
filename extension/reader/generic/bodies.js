/** Chooses the posts' bodies among the sets of similar elements. */

import { innermost, similarBoxes } from "./similar.js";
import { placeOf } from "./outline.js";
import { rate } from "./rating.js";

/** @import {Steps} from "../types.js" */
/** @import {Box, Outline} from "./outline.js" */

/**
 * @param {Outline} outline
 * @param {number} anchor A line known to lie in a post, or -1.
 * @param {boolean} surelyThread The page calls itself a thread.
 * @returns {Steps<Box[]>} Empty where nothing repeats like posts.
 */
export function* findBodies(outline, anchor, surelyThread) {
  const candidates = [];
  for (const group of yield* similarBoxes(outline.boxes)) {
    if (group.length < 2) continue;
    yield;
    const members = innermost(group);
    const score = members.length > 1 ? rate(members, outline, anchor, surelyThread) : 0;
    if (score > 0) candidates.push({ members, score });
  }
  const [best, ...others] = candidates.sort((a, b) => b.score - a.score);
  if (!best) return [];
  for (const { members, score } of others) {
    if (score < best.score / 4) break;
    yield;
    if (areSectionsAround(best.members, members, outline) || areCommentsOn(best.members, members, outline)) return members;
  }
  return aroundParagraphs(best.members, outline);
}

/**
 * A paragraph is only part of a body, beside its lists and code, unless its parent holds the details too.
 * @param {Box[]} bodies
 * @param {Outline} outline
 */
function aroundParagraphs(bodies, { total }) {
  if (bodies.some((box) => box.tag !== "p")) return bodies;
  const parents = [...new Set(bodies.flatMap((box) => box.parent ?? []))];
  const signed = parents.filter(({ start, end }) => total("dates", start, end) + total("authors", start, end) > 0);
  return parents.length > 1 && signed.length < parents.length / 2 ? innermost(parents) : bodies;
}

/**
 * @param {Box} outer
 * @param {Box} inner
 */
function holds(outer, inner) {
  return outer.depth < inner.depth && outer.start <= inner.start && inner.end <= outer.end;
}

/**
 * A page's few sections, such as a summary, the thread and a footer, can outweigh a short thread in one of them.
 * @param {Box[]} sections
 * @param {Box[]} posts
 * @param {Outline} outline
 */
function areSectionsAround(sections, posts, { total }) {
  if (sections.length > 3 || !sections.some((section) => posts.every((post) => holds(section, post)))) return false;
  return posts.slice(1).every((post, index) => total("dates", posts[index].end, post.start) && total("authors", posts[index].end, post.start));
}

/**
 * Many short comments under a few long posts can outweigh them.
 * @param {Box[]} comments
 * @param {Box[]} posts
 * @param {Outline} outline
 */
function areCommentsOn(comments, posts, { total }) {
  const meanProse = (/** @type {Box[]} */ boxes) => boxes.reduce((sum, box) => sum + total("prose", box.start, box.end), 0) / boxes.length;
  // Either group may have taken in the opening post.
  const later = comments.slice(1);
  if (posts.length >= comments.length || posts[0].start > later[0].start) return false;
  if (meanProse(posts) < 1.5 * meanProse(later) || meanProse(posts.slice(1)) < meanProse(later)) return false;
  // Long parts of the posts, such as their code.
  if (later.some((comment) => holds(comment, posts[posts.length - 1]))) return false;
  const inPosts = linesOf(posts);
  const others = later.filter((box) => !inPosts.has(box.start));
  const interleaved = others.length > later.length / 2 && posts[posts.length - 1].start > others[0].start;
  // Nested replies look like their parents; comments do not.
  const commentPlaces = new Set(others.map(placeOf));
  const similar = [...posts, ...later.filter((box) => inPosts.has(box.start))].some((box) => commentPlaces.has(placeOf(box)));
  return interleaved && !similar && posts.filter((box) => total("dates", box.start, box.end)).length <= posts.length / 2;
}

/** @param {Box[]} boxes */
function linesOf(boxes) {
  return new Set(boxes.flatMap(({ start, end }) => Array.from({ length: end - start }, (_, offset) => start + offset)));
}
