import { extract } from "../dom.js";

const DROP = ".zeroclipboard-container, .email-hidden-toggle, .email-signature-reply";

/** @type {import("../types.js").Layout[]} */
export default [
  {
    name: "github-issues",
    marker: "[data-testid=issue-body]",
    title: "[data-testid=issue-title]",
    posts: "[data-testid=issue-body], .react-issue-comment",
    opener: "[data-testid=issue-body]",
    body: ["[data-testid=markdown-body]", ".markdown-body"],
    drop: DROP,
    ignore: "[data-testid=comment-composer], [data-testid^=timeline-row-border]:not(:has(.markdown-body))",
    id: ["[id^=issuecomment-]@id", extract("[data-testid=issue-body-header-link]@href", /#(.+)/)],
    author: ["[data-testid=issue-body-header-author]", "[data-testid=avatar-link]"],
    date: ["relative-time@datetime", "relative-time"],
    score: "[aria-label=Reactions] [aria-label^=👍]@aria-label",
    role: "[data-testid=comment-author-association]",
  },
  {
    // Discussions, and issues as GitHub Enterprise and older pages draw them.
    name: "github-discussions",
    marker: ".js-discussion .js-comment-body",
    title: ".js-issue-title",
    posts: ".js-discussion .js-comment-container:has(.js-comment-body)",
    tree: true,
    body: ".js-comment-body",
    drop: DROP,
    ignore: ".js-comment-update, .discussion-timeline-actions",
    id: ["@id", "[id^=discussioncomment-], [id^=discussion-], [id^=issuecomment-], [id^=issue-]@id"],
    author: ["a.author", ".timeline-comment-header-text a:not(.js-timestamp)"],
    date: [".js-timestamp relative-time@datetime", "relative-time@datetime"],
    score: ["[id^=discussion-upvote-button]@aria-label", "button[value^=THUMBS_UP]"],
    accepted: ".timeline-chosen-answer",
    role: extract(".timeline-comment-header-text .Label, .timeline-comment-header .Label", /^(Maintainer|Collaborator|Member|Owner|Contributor)$/),
  },
];
