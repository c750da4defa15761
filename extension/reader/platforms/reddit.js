import { find } from "../dom.js";

/**
 * A picture or video is no link to elsewhere where its poster asks about it.
 * @param {string | null} domain
 * @param {boolean} asks
 */
function linksOut(domain, asks) {
  if (!domain || domain.startsWith("self.")) return false;
  return !(asks && /(^|\.)(redd\.it|reddit\.com)$/.test(domain));
}

/** @type {import("../types.js").Layout[]} */
export default [
  {
    name: "reddit",
    marker: "shreddit-post[view-context=CommentsPage], shreddit-comment-tree, shreddit-comment",
    title: "shreddit-post [slot=title]",
    posts: "shreddit-post[view-context=CommentsPage], shreddit-post:not([view-context]), shreddit-comment",
    opener: "shreddit-post",
    tree: true,
    body: ["[slot=text-body] [id$=-post-rtjson-content]", ":scope > [slot=comment]", "[slot=text-body], [slot=comment]"],
    drop: "shreddit-mod-comment > faceplate-tracker, faceplate-screen-reader-content",
    ignore: "shreddit-ad-post, shreddit-comments-page-ad, shreddit-comment-tree-ad, shreddit-feed, #right-sidebar-container",
    id: ["@thingid", "@id"],
    author: "@author",
    date: ["@created-timestamp", "@created", "time@datetime", "faceplate-timeago@ts"],
    score: (post, isOwn) => (find(post, "[is-score-hidden]:not([is-score-hidden=false])", isOwn) ? null : post.getAttribute("score")),
    role: "shreddit-comment-author-modifier-icon@distinguished-as",
    isLink: (post) => linksOut(post.getAttribute("domain"), Boolean(post.querySelector("[slot=text-body]") || post.getAttribute("post-title")?.includes("?"))),
  },
  {
    name: "reddit-old",
    marker: ".commentarea .sitetable",
    title: "#siteTable a.title",
    posts: "#siteTable > .thing.link, .commentarea .thing.comment",
    opener: ".link",
    tree: true,
    body: ":scope > .entry .usertext-body .md",
    ignore: ".side, .promoted",
    id: ["@data-fullname", "@data-permalink"],
    author: ["@data-author", ":scope > .entry .tagline .author"],
    date: ":scope > .entry .tagline time@datetime",
    score: ["@data-score", ":scope > .entry .score.unvoted@title", ":scope > .entry .score.unvoted"],
    role: (post) => post.querySelector(":scope > .entry .author:is(.moderator, .admin)")?.className.match(/moderator|admin/)?.[0],
    isLink: (post) => linksOut(post.getAttribute("data-domain"), Boolean(post.querySelector(".usertext-body") || post.querySelector("a.title")?.textContent?.includes("?"))),
  },
];
