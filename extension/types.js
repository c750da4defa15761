// The shapes shared by the readers, the overlay and the service worker. This module holds types only.

/**
 * A question or reply, with one of `html` or `text`. An absent or null field is unknown, never zero.
 * @typedef {object} Post
 * @property {string} id
 * @property {string | null} [html]
 * @property {string | null} [text]
 * @property {string | null} [author]
 * @property {string | null} [created]
 * @property {number | null} [score]
 * @property {boolean | null} [accepted]
 * @property {number | null} [reputation]
 * @property {number | null} [author_posts]
 * @property {string | null} [role]
 * @property {string | null} [parent_id]
 */

/**
 * @typedef {object} Thread
 * @property {string | null} [url]
 * @property {string | null} [title]
 * @property {"link" | null} [kind] A link or news thread gets no badges.
 * @property {boolean | null} [partial] Earlier posts are missing, as on page 2.
 * @property {Post} question
 * @property {Post[]} answers
 */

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
 * @property {Map<string, PostElements>} elements By post id.
 */

/**
 * @typedef {object} Quality
 * @property {number} score The probability of a good answer.
 * @property {"good" | "fair" | "poor" | "aside" | null} label
 * @property {string[]} reasons
 * @property {string} [note] Why the label is null.
 */

/** @typedef {{score: number, hidden: boolean, reasons: string[]}} Spam */

/**
 * @typedef {object} Question
 * @property {string} text As it stands in the post or title, apart from white space.
 * @property {"direct" | "indirect"} kind
 * @property {string | null} category
 * @property {string | null} [wants]
 * @property {number} score
 * @property {boolean} [in_title]
 */

/** @typedef {{id: string, quality: Quality | null, spam: Spam, questions: Question[]}} PostAnalysis */
/** @typedef {{post: string, index: number, text: string}} QuestionReference */
/** @typedef {{a: QuestionReference, b: QuestionReference, similarity: number}} Related */

/**
 * @typedef {object} Analysis
 * @property {string} models
 * @property {string | null} language
 * @property {PostAnalysis[]} posts
 * @property {Related[]} related
 * @property {string[]} [warnings]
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
