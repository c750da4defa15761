// Corrections to a split. Each gives a new thread, so that Undo can return to the old one.

/** @import { Post, Thread } from "/extension/types.js" */

import { postsOf, textOf } from "../thread/posts.js";

/**
 * @param {string} text
 * @returns {Post}
 */
export function newPost(text) {
  return { id: crypto.randomUUID(), text };
}

/**
 * @param {Thread} thread
 * @param {Post[]} posts
 * @returns {Thread}
 */
function withPosts(thread, [question = newPost(""), ...answers]) {
  return { ...thread, question, answers };
}

/**
 * @param {Post} post
 * @param {string} text
 * @returns {Post}
 */
export function withText(post, text) {
  return { ...post, html: undefined, text };
}

/** @type {(thread: Thread, index: number, text: string) => Thread} */
export function rewrite(thread, index, text) {
  const posts = postsOf(thread);
  return withPosts(thread, posts.with(index, withText(posts[index], text)));
}

/** @type {(thread: Thread, index: number, offset: number) => Thread} */
export function splitAt(thread, index, offset) {
  const posts = postsOf(thread);
  const text = textOf(posts[index]);
  const halves = [withText(posts[index], text.slice(0, offset).trimEnd()), newPost(text.slice(offset).trim())];
  return withPosts(thread, posts.toSpliced(index, 1, ...halves));
}

/** @type {(thread: Thread, index: number) => Thread} */
export function joinWithPrevious(thread, index) {
  const posts = postsOf(thread);
  return withPosts(thread, posts.toSpliced(index - 1, 2, joined(posts.slice(index - 1, index + 1))));
}

/**
 * The former question, unless it is empty, becomes the first answer.
 * @type {(thread: Thread, index: number) => Thread}
 */
export function makeQuestion(thread, index) {
  const posts = postsOf(thread);
  const others = posts.filter((post, place) => place !== index && (place > 0 || textOf(post) || post.comments));
  return withPosts({ ...thread, partial: undefined }, [posts[index], ...others]);
}

/**
 * What was taken for a title is then the answer's first line.
 * @param {Thread} thread
 */
export function makeAnswer({ title, ...thread }) {
  const text = [title, textOf(thread.question)].filter(Boolean).join("\n\n");
  const answer = title ? withText(thread.question, text) : thread.question;
  return withPosts(thread, [newPost(""), answer, ...thread.answers]);
}

/** @type {(thread: Thread, index: number) => Thread} */
export function remove(thread, index) {
  return withPosts(thread, postsOf(thread).toSpliced(index, 1));
}

/** @param {Thread} thread */
export function addAnswer(thread) {
  return withPosts(thread, [...postsOf(thread), newPost("")]);
}

/** @param {Thread} thread */
export function joinAll(thread) {
  return withPosts(thread, [joined(postsOf(thread))]);
}

/**
 * The first post, with the text and the comments of all.
 * @param {Post[]} posts
 * @returns {Post}
 */
function joined(posts) {
  const comments = posts.flatMap((post) => post.comments ?? []);
  return { ...withText(posts[0], posts.map(textOf).join("\n\n").trim()), comments: comments.length ? comments : undefined };
}
