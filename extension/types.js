// The shapes shared by the readers, the overlay and the service worker. This module holds types only.

/** @import * as Formats from "./formats.js" */

/** @typedef {Formats.Post} Post */
/** @typedef {Formats.Comment} Comment */
/** @typedef {Formats.Thread & {answers: Post[]}} Thread */
/** @typedef {Formats.Analysis} Analysis */
/** @typedef {Formats.PostAnalysis} PostAnalysis */
/** @typedef {Formats.Quality} Quality */
/** @typedef {Formats.Evidence} Evidence */
/** @typedef {Formats.Question} Question */
/** @typedef {Formats.Related} Related */

/**
 * @typedef {object} PostElements
 * @property {Element} root The post's container, which may hold nested replies.
 * @property {Element} body The post's own text.
 */

/**
 * A thread and where it stands in the document.
 * @typedef {object} Page
 * @property {Thread} thread
 * @property {string} reader
 * @property {Element | null} titleElement
 * @property {Map<string, PostElements>} elements By the id of the post or comment.
 */

/** @typedef {{badges: boolean, spam: boolean, questions: boolean}} Features */
/** @typedef {"best-answer" | "next-good" | "next-question" | "toggle-hidden"} Command */

/**
 * The service worker's reply to `{type: "analyze", thread}`.
 * @typedef {{ok: true, analysis: Analysis}
 *   | {ok: false, state: "down" | "unpaired" | "incompatible" | "refused", message: string}} AnalyzeReply
 */

/**
 * A tab's reply to `{type: "page-status"}`. `reader` is null where no thread was found, and `problem` says
 * why a thread was left untouched.
 * @typedef {{reader: string | null, posts: number, hidden: number, problem: string | null}} PageStatus
 */

export {};
