import { extract } from "../dom.js";

/** @type {import("../types.js").Layout[]} */
export default [
  {
    // Zhihu has no accepted answers, although its microdata calls the first one so.
    name: "zhihu",
    marker: ".QuestionHeader",
    title: ".QuestionHeader .QuestionHeader-title",
    posts: ".QuestionHeader, .AnswerItem",
    opener: ".QuestionHeader",
    body: [".RichContent .RichText", ".QuestionRichText", ".RichText"],
    drop: ".RichText-ADLinkCardContainer, .RichText-MCNLinkCardContainer",
    ignore: ".Question-sideColumn",
    comments: { list: ".Comments-container" },
    id: ["@name", (post) => (post.matches(".QuestionHeader") ? "question" : null)],
    author: [".AuthorInfo meta[itemprop=name]@content", ".AuthorInfo-name"],
    date: ["meta[itemprop=dateCreated]@content", extract(".ContentItem-time span@data-tooltip", /发布于(.*)/), ".ContentItem-time"],
    score: ["meta[itemprop=upvoteCount]@content", ".VoteButton--up@aria-label", ".VoteButton@aria-label"],
    reputation: "meta[itemprop='zhihu:followerCount']@content",
  },
];
