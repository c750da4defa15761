/** @type {import("../types.js").Layout[]} */
export default [
  {
    // Unverified: no saved page exists.
    name: "google-support",
    marker: "sc-tailwind-thread-question-question-card",
    title: ".scTailwindThreadQuestionQuestioncardtitle",
    posts: "sc-tailwind-thread-question-question-card, .scTailwindThreadMessageMessagecardcontent, .scTailwindThreadMessageCommentcardnested-reply",
    opener: "sc-tailwind-thread-question-question-card",
    body: ".scTailwindThreadPostcontentroot",
    ignore: ".scTailwindThreadMessageMessagecardpromoted",
    id: "@data-stats-id",
    author: ".scTailwindThreadPost_headerUserinfoname",
    date: ".post-date-tooltip",
  },
];
