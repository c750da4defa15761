// Decisions about threads as they change from one reading of the page to the next.

/** @import { Post, Thread } from "../types.js" */

import { postsById } from "../overlay/verdicts.js";

const MAX_POSTS = 5000;

/**
 * @param {Thread} earlier
 * @param {Thread} later
 */
export function isSameThread(earlier, later) {
  if (earlier.title !== later.title) return false;
  if (earlier.partial || later.partial) return true;
  return earlier.question.id === later.question.id && earlier.question.author === later.question.author;
}

/**
 * Put back the posts that the page has dropped, as Discourse does with those far from the window. The rest
 * then keep their context, and scrolling needs no new analysis.
 * @param {Thread} earlier
 * @param {Thread} later
 * @returns {Thread}
 */
export function withDroppedPosts(earlier, later) {
  const regainsQuestion = later.partial && !earlier.partial;
  const { question, partial } = regainsQuestion ? earlier : later;
  const present = new Set([question.id, ...later.answers.map(({ id }) => id)]);
  const firstPresent = earlier.answers.findIndex(({ id }) => present.has(id));
  const above = firstPresent < 0 ? earlier.answers : earlier.answers.slice(0, firstPresent);
  const below = earlier.answers.slice(above.length).filter(({ id }) => !present.has(id));
  // A post that returns under a new id must not count as a copy of itself.
  const texts = new Set(later.answers.map(authoredText));
  /** @param {Post[]} posts */
  const gone = (posts) => posts.filter((post) => !texts.has(authoredText(post)));
  const answers = [...gone(above), ...later.answers.filter(({ id }) => id !== question.id), ...gone(below)];
  return answers.length < MAX_POSTS ? { ...later, question, partial, answers } : later;
}

/**
 * Whether the daemon would say the same of both. The address changes with mere scrolling on some sites,
 * and a date such as "5 minutes ago" with every reading.
 * @param {Thread} a
 * @param {Thread} b
 */
export function hasSameContent(a, b) {
  const [postsA, postsB] = [a, b].map((thread) => [...postsById(thread).values()]);
  const fields = /** @type {const} */ (["id", "html", "text", "author", "score", "accepted", "role"]);
  return (
    a.kind === b.kind &&
    postsA.length === postsB.length &&
    postsA.every((post, index) => fields.every((field) => post[field] === postsB[index][field]))
  );
}

/**
 * The ids of the posts whose text is the same in both.
 * @param {Thread} earlier
 * @param {Thread} later
 */
export function uneditedPosts(earlier, later) {
  const texts = new Map(postsOf(earlier).map((post) => [post.id, post.html ?? post.text]));
  const unedited = postsOf(later).filter((post) => texts.get(post.id) === (post.html ?? post.text));
  return new Set(unedited.map(({ id }) => id));
}

/** @param {Thread} thread */
export function postsOf({ question, answers }) {
  return [question, ...answers];
}

/** @param {Post} post */
function authoredText({ author, html, text }) {
  return `${author}\n${html ?? text}`;
}
