/** @type {import("../types.js").Layout[]} */
export default [
  {
    name: "lemmy",
    marker: ".lemmy-site .post .post-listing",
    title: ".post-listing :is(.post-title h1, h1.post-name)",
    posts: ".post .post-listing, li.comment",
    opener: ".post-listing",
    tree: true,
    body: [":is(#postContent, .postContent) .md-div", ":scope > .comment-node .md-div"],
    ignore: "aside, #sidebarContainer",
    id: [":scope > .comment-node@id", (post) => (post.matches(".post-listing") ? "post" : null)],
    author: ".person-listing",
    date: ".moment-time@data-tippy-content",
    score: [".post-score", "span[aria-label*=Upvote], span[aria-label*=Score]@aria-label", "button[aria-label=Upvote]"],
    role: ".badge[aria-label=admin], .badge[aria-label=mod]@aria-label",
    isLink: (post) => post.querySelector(":is(.post-title h1, h1.post-name) a[href^=http]") !== null,
  },
];
