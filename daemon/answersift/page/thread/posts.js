// What the views and the exports all say about a post.

/** @import { Analysis, Post, Quality, Thread } from "/extension/types.js" */

import { counted } from "/extension/shared/ui/dom.js";
import { htmlToMarkdown } from "./html.js";

const EXCERPT_LENGTH = 120;

/** @typedef {{post: Post, name: string, quality: Quality}} Ranked */

/** @param {Post} post */
export function textOf({ html, text }) {
  return html == null ? (text ?? "") : htmlToMarkdown(html);
}

/**
 * A post's first words, without Markdown's marks.
 * @param {Post} post
 */
export function excerptOf(post) {
  const start = textOf(post).slice(0, 4 * EXCERPT_LENGTH);
  return start.replace(/\[([^[\]]*)\]\(\S*\)|^>.*|`|\*\*/gm, "$1").trim().slice(0, EXCERPT_LENGTH);
}

/** @param {number} index In the thread's posts, where the question is 0. */
export function placeName(index) {
  return index ? `Answer ${index}` : "Question";
}

/** @param {Post} post */
export function factsOf({ created, score, accepted, role }) {
  const day = created?.match(/^\d{4}-\d\d-\d\d/)?.[0];
  const date = day ? new Date(day).toLocaleDateString(undefined, { dateStyle: "medium", timeZone: "UTC" }) : created;
  return [role, date, score == null ? null : counted(score, "vote"), accepted ? "accepted" : null].filter(Boolean);
}

/**
 * The replies that try to answer, best first.
 * @param {Thread} thread
 * @param {Analysis} analysis
 * @returns {Ranked[]}
 */
export function rank(thread, analysis) {
  return thread.answers
    .flatMap((post, index) => {
      const { quality, spam } = analysis.posts[index + 1];
      const competes = quality?.label && quality.label !== "aside" && !spam.hidden;
      return competes ? [{ post, name: post.author ?? placeName(index + 1), quality }] : [];
    })
    .toSorted((a, b) => b.quality.score - a.quality.score);
}
