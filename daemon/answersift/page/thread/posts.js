// What the views and the exports all say about a post.

/** @import { Analysis, Post, Thread } from "/extension/types.js" */

import { badgesOf, rankedAnswers } from "/extension/overlay/verdicts.js";
import { counted } from "/extension/shared/ui/dom.js";
import { htmlToMarkdown } from "./to-markdown.js";

const EXCERPT_LENGTH = 120;

/** @typedef {{id: string, name: string, preview: string, verdicts: {kind: string, words: string}[]}} Ranked */

/** @type {WeakMap<Post, string>} A post is replaced, never changed. */
const converted = new WeakMap();

/** @param {Post} post */
export function textOf(post) {
  if (post.html == null) return post.text ?? "";
  if (!converted.has(post)) converted.set(post, htmlToMarkdown(post.html));
  return converted.get(post) ?? "";
}

/** @param {Thread} thread */
export function postsOf({ question, answers }) {
  return [question, .../** @type {Post[]} */ (answers)];
}

/**
 * A text's first words, without Markdown's marks.
 * @param {string} text
 */
export function excerptOf(text) {
  const start = text.slice(0, 4 * EXCERPT_LENGTH);
  return start.replace(/\[([^[\]]*)\]\(\S*\)|^>.*|`|\*\*/gm, "$1").trim().slice(0, EXCERPT_LENGTH);
}

/** @param {number} index In the thread's posts, where the question is 0. */
export function placeName(index) {
  return index ? `Answer ${index}` : "Question";
}

/** @param {Post} post */
export function factsOf({ created, score, accepted, role }) {
  const day = String(created).match(/^\d{4}-\d\d-\d\d/)?.[0];
  const date = day ? new Date(day).toLocaleDateString(undefined, { dateStyle: "medium", timeZone: "UTC" }) : created;
  return [role, date, score == null ? null : counted(score, "vote"), accepted ? "accepted" : null].filter(Boolean);
}

/**
 * The answers in the analysis's order.
 * @param {Thread} thread
 * @param {Analysis} analysis
 * @returns {Ranked[]}
 */
export function rankingOf(thread, analysis) {
  const posts = postsOf(thread);
  const places = new Map(posts.map(({ id }, index) => [id, index]));
  return rankedAnswers(analysis).map((judged) => {
    const index = places.get(judged.id) ?? 0;
    const preview = judged.gist_is_code ? (judged.gist ?? "") : excerptOf(judged.gist ?? textOf(posts[index]));
    return { id: judged.id, name: posts[index].author ?? placeName(index), preview, verdicts: badgesOf(judged, analysis) };
  });
}
