import { countNames } from "../reactions.js";

/**
 * @param {string} name
 * @returns {(post: Element) => string | null | undefined}
 */
const streamAttribute = (name) => (post) => post.closest(".PostStream-item")?.getAttribute(name);

/** @type {import("../types.js").Layout[]} */
export default [
  {
    name: "flarum",
    marker: ".PostStream article.CommentPost",
    title: ".DiscussionHero-title",
    posts: ".PostStream article.CommentPost",
    position: [(post) => String(Number(streamAttribute("data-index")(post) ?? NaN) + 1), streamAttribute("data-number")],
    body: ".Post-body",
    // The opening post shows a copy of the best answer, and a draft is drawn as a post.
    ignore: ".item-bestAnswerPost, .Post-mentionedBy, .UserCard, .CommentPost.editing",
    id: streamAttribute("data-id"),
    author: [".PostUser .username", ".PostUser-name"],
    date: ".Post-header time@datetime",
    score: [".Post-points", countNames(".Post-likedBy", ".username")],
    accepted: ".Post--bestAnswer, .Post--BestAnswer",
    role: [".PostUser-badges .Badge@aria-label", ".PostUser-badges .Badge@data-original-title"],
    parentId: ".Post-body a.PostMention@data-id",
  },
  {
    name: "flarum-crawler",
    marker: "#flarum-content .Post-body",
    title: "#flarum-content h1, #flarum-content h2",
    posts: "#flarum-content :has(> .Post-body)",
    body: ".Post-body",
    author: [".PostUser-name", "h3"],
  },
];
