// The shapes shared by the readers, the overlay and the service worker. This module holds types only.

/** @typedef {import("./formats.js").Post} Post */
/** @typedef {import("./formats.js").Comment} Comment */
/** @typedef {import("./formats.js").Thread & {answers: Post[]}} Thread */
/** @typedef {import("./formats.js").Analysis} Analysis */
/** @typedef {import("./formats.js").PostAnalysis} PostAnalysis */
/** @typedef {import("./formats.js").Quality} Quality */
/** @typedef {import("./formats.js").Evidence} Evidence */
/** @typedef {import("./formats.js").Question} Question */
/** @typedef {import("./formats.js").Related} Related */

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
/** @typedef {"best-answer" | "next-good" | "next-question" | "toggle-hidden" | "answers-only"} Command */

/**
 * Why a thread is not analysed. "forbidden" means that the user has taken back the site's permission.
 * @typedef {object} Refusal
 * @property {false} ok
 * @property {"down" | "unpaired" | "incompatible" | "refused" | "paused" | "forbidden"} state
 * @property {string} message
 */

/** @typedef {{ok: true, analysis: Analysis} | Refusal} AnalyzeReply The worker's, to `{type: "analyze", thread}`. */

/**
 * A tab's reply to `{type: "page-status"}`. `reader` is null where no thread was found, and `problem` says
 * why a thread was left untouched. A tab whose site is no longer allowed replies null.
 * @typedef {{reader: string | null, posts: number, hidden: number, problem: string | null}} PageStatus
 */

export {};
