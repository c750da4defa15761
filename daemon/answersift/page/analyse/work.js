// What the user has put into the Analyse view. The text and its threads always say the same.

/** @import { Thread } from "/extension/types.js" */
/** @import { LeftOut } from "../api.js" */

import { fromOutline, toOutline } from "./outline.js";

/**
 * Replaced, never changed, so that the history can return to it.
 * @typedef {object} Work
 * @property {string} text
 * @property {Thread[] | undefined} threads Undefined until the daemon has split the text.
 * @property {Thread[]} [outlined] Where the text is an outline, the threads that it was written from.
 * @property {LeftOut[]} leftOut The pasted lines that are in no post.
 * @property {"text" | "page" | "corrections"} origin What the threads were last made from.
 * @property {number} chosen The thread on show, where the text lists several questions.
 * @property {string} draft
 */

/** @type {Work} */
export const NO_WORK = { text: "", threads: [], leftOut: [], origin: "text", chosen: 0, draft: "" };

/**
 * @param {Work} work
 * @param {string} text
 * @returns {Work}
 */
export function retyped(work, text) {
  // As a text box would, so that the two can be compared.
  text = text.replace(/\r\n?/g, "\n");
  const threads = work.outlined && fromOutline(text, work.outlined);
  if (threads) return { ...work, text, threads, origin: "corrections", chosen: Math.min(work.chosen, threads.length - 1) };
  return { ...NO_WORK, text, threads: text.trim() ? undefined : [], chosen: work.chosen, draft: work.draft };
}

/**
 * @param {Work} work
 * @param {Thread[]} threads
 * @param {Work["origin"]} origin
 * @returns {Work}
 */
export function withThreads(work, threads, origin) {
  return { ...work, text: toOutline(threads), threads, outlined: threads, origin };
}
