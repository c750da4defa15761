import { extract } from "../dom.js";

const TITLE = ".puppeteer_test_question_title";
const ANSWER = "[class*=dom_annotate_question_answer_item]";

/** @type {import("../types.js").Layout[]} */
export default [
  {
    name: "quora",
    marker: ".puppeteer_test_question_main, .dom_annotate_question_answer_item_0",
    title: [`.puppeteer_test_question_main ${TITLE}`, TITLE],
    // A question is its title alone. An item with a title of its own answers another question.
    posts: `${TITLE}, ${ANSWER}:not(:has(${TITLE}))`,
    skip: (post) => post.matches(TITLE) && post !== post.ownerDocument.querySelector(TITLE),
    opener: TITLE,
    body: ".puppeteer_test_answer_content, .spacing_log_answer_content",
    drop: ".puppeteer_test_read_more_button, .qt_read_more",
    ignore: `[class*=dom_annotate_ad], ${ANSWER}:has(${TITLE}), [class*=dom_annotate_related]`,
    id: [extract(".answer_timestamp@href", /\/answers?\/([^?#]+)/), (post) => (post.matches(TITLE) ? "question" : null)],
    author: ".spacing_log_answer_header a[href*='/profile/']",
    date: ".answer_timestamp",
    // The counter holds an invisible 999 that reserves its width.
    score: ":is(.puppeteer_test_votable_upvote_button, button[aria-label=Upvote]) span:not(.qu-visibility--hidden, :has(*))",
  },
];
