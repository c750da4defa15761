import { extract } from "../dom.js";
import { authorFigures } from "../profile.js";
import { countNames } from "../reactions.js";

/** @type {import("../types.js").Layout[]} */
export default [
  {
    name: "xenforo",
    marker: ".js-post .bbWrapper, .message--post .bbWrapper",
    title: ["h1.p-title-value", "h1.MessageCard__thread-title"],
    titleText: (heading) => [...heading.childNodes].flatMap((node) => (node.nodeType === Node.TEXT_NODE ? node.nodeValue : [])).join(""),
    posts: ".js-post, .message--post",
    position: [extract(".message-attribution-opposite a, .MessageCard__post-position", /^#(\d[\d,.]*)$/), (post) => (post.matches(".message--question, .message--article") ? "1" : null)],
    page: ".pageNav-page--current",
    body: [".message-body .bbWrapper", ".message-userContent .bbWrapper", ".message-body"],
    drop: ".bbCodeBlock-expandLink, .bbCodeBlock--code .bbCodeBlock-title, .js-unfurl-figure, .samItem, .samCodeUnit",
    ignore: ".message-signature, .block--similarContents",
    id: ["@data-content", extract("@id", /(post-\d+)/)],
    author: ["@data-author", ".message-name, .MessageCard__user-info__name"],
    date: [":is(.message-attribution, .MessageCard__date-created) time@datetime", "time@datetime"],
    score: [".contentVote-score", countNames(".reactionsBar-link", "bdi")],
    accepted: ".message--solution, .solutionIcon.is-solution",
    ...authorFigures(".message-userExtras, .MessageCard__post-count"),
    role: [".userBanner--staff", ".userTitle", ".userBanner"],
  },
  {
    name: "xenforo-1",
    marker: "li.message .messageText",
    title: ".titleBar h1",
    posts: "li.message[id^=post-]",
    position: "a.postNumber",
    page: ".PageNav@data-page",
    body: ".messageText",
    drop: ".quoteExpand, .bbCodeBlock > .type:not(.attribution)",
    author: "@data-author",
    date: [":is(.messageMeta, .messageDetails) .DateTime@data-time", ":is(.messageMeta, .messageDetails) .DateTime@title", ".DateTime@title", ".DateTime"],
    score: countNames(".LikeText", "a.username"),
    accepted: ".bestAnswer",
    ...authorFigures(".extraUserInfo"),
    role: [".userBanner.bannerStaff", ".userTitle"],
  },
];
