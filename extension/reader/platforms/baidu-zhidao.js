/** @type {import("../types.js").Layout[]} */
export default [
  {
    name: "baidu-zhidao",
    marker: "#wgt-ask",
    title: "#wgt-ask .ask-title",
    posts: "#wgt-ask, .wgt-best, .wgt-recommend, .answer:not(.wgt-best *, .wgt-recommend *):has(.answer-text)",
    opener: "#wgt-ask",
    body: [".best-text, .answer-text, .recommend-text", ".conReal", ".con"],
    drop: ".wgt-best-mask, .wgt-answers-mask, .wgt-answers-showbtn, .wgt-best-showbtn",
    ignore: "#wgt-related, .wgt-related, aside",
    author: ".wgt-replyer-all-uname",
    date: [".wgt-replyer-all-time", ".ask-time"],
    score: ".evaluate@data-evaluate",
    accepted: ".wgt-best",
    reputation: ".wgt-replyer-all-card-praise-m",
    role: ".user-tag",
  },
];
