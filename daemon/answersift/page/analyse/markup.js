// Reads a thread from a saved page, or from the rich text of a copy.

/** @import { Thread } from "/extension/types.js" */
/** @import { Source } from "./sources.js" */

import { split } from "../api.js";
import { postsOf } from "../thread/posts.js";

// Chrome, Edge and SingleFile note a saved page's address in a comment at its top.
const SAVED_FROM = /(?:saved from url=\(\d+\)|^ url: )(https?:\/\/\S+)/m;
const WORD = /[\p{L}\p{N}]+/gu;

/**
 * A parsed document has no window, so it runs no script and loads nothing.
 * @param {string} html
 * @returns {Promise<Thread | null>}
 */
export async function readMarkup(html) {
  const { readThread } = await import("/extension/reader/index.js");
  const page = new DOMParser().parseFromString(html, "text/html");
  // A copy of web components, such as Reddit's, wraps their content in the slots that showed it.
  for (const slot of page.querySelectorAll("slot")) slot.replaceWith(...slot.childNodes);
  const address =
    html.slice(0, 2000).match(SAVED_FROM)?.[1] ??
    page.querySelector("link[rel=canonical]")?.getAttribute("href") ??
    page.querySelector("meta[property='og:url']")?.getAttribute("content");
  const url = URL.parse(address ?? "")?.href;
  const thread = readThread(page, url ?? "about:blank");
  return thread && { ...thread, url };
}

/**
 * The thread in a copy's markup, unless its plain text would give more.
 * @param {string} text
 * @param {string} html
 * @returns {Promise<Source | undefined>}
 */
export async function readRichCopy(text, html) {
  const thread = await readMarkup(html);
  // A selection that starts inside the question lacks its markup.
  if (!thread || (thread.partial && text)) return undefined;
  const written = postsOf(thread).flatMap((post) => [post, ...(post.comments ?? [])]);
  const texts = new Map(written.map((post) => [post, post.html == null ? (post.text ?? "") : plainText(post.html)]));
  const replies = thread.answers.filter((post) => texts.get(post)?.trim()).length;
  // Chromium copies Reddit's comments with their attributes, but at times without their text.
  if (!replies || (text && replies < thread.answers.length / 2)) return undefined;
  const leftOut = linesMissingFrom([thread.title ?? "", ...texts.values()], text);
  return (await missesPosts(text, leftOut)) ? undefined : { text, thread, leftOut };
}

/**
 * Whether most of the posts that bylines mark in the plain text are missing from the markup's thread.
 * @param {string} text
 * @param {import("../api.js").LeftOut[]} leftOut
 */
async function missesPosts(text, leftOut) {
  if (!leftOut.length) return false;
  const missing = new Set(leftOut.map((line) => line.text.trim()));
  const { threads } = await split(text).catch(() => ({ threads: [] }));
  const signed = threads.flatMap(postsOf).filter((post) => post.author && post.text);
  const lost = signed.filter((post) => post.text?.split("\n").every((row) => !row.trim() || missing.has(row.trim())));
  return 2 * lost.length > signed.length;
}

/** @param {string} html */
function plainText(html) {
  const spaced = html.replace(/<(?=\/?(?:p|div|br|li|pre|t[dh]|h\d|blockquote)\b)/g, " <");
  return new DOMParser().parseFromString(`<body>${spaced}`, "text/html").body.textContent ?? "";
}

/**
 * The lines of `text` with a pair of neighbouring words, or a lone word, that none of `kept` has.
 * @param {string[]} kept
 * @param {string} text
 */
function linesMissingFrom(kept, text) {
  /** @param {string[]} words */
  const pairs = (words) => words.slice(1).map((word, index) => `${words[index]} ${word}`);
  /** @param {string} passage */
  const wordsOf = (passage) => passage.toLowerCase().match(WORD) ?? [];
  const known = new Set(kept.map(wordsOf).flatMap((words) => [...words, ...pairs(words)]));
  return text.split(/\r\n?|\n/).flatMap((row, index) => {
    const words = wordsOf(row);
    return [...words, ...pairs(words)].every((part) => known.has(part)) ? [] : [{ line: index + 1, text: row }];
  });
}
