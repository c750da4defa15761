/** @type {import("../types.js").Layout[]} */
export default [
  {
    name: "lemmy",
    marker: ".lemmy-site .post .post-listing",
    title: ".post-listing .post-title h1",
    posts: ".post .post-listing, li.comment",
    opener: ".post-listing",
    tree: true,
    body: ["#postContent .md-div", ":scope > .comment-node .md-div"],
    aside: "aside, #sidebarContainer",
    id: [":scope > .comment-node@id", (post) => (post.matches(".post-listing") ? "post" : null)],
    author: ".person-listing",
    date: ".moment-time@data-tippy-content",
    score: [".post-score", "span[aria-label*=Upvote], span[aria-label*=Score]@aria-label"],
    role: ".badge[aria-label=admin], .badge[aria-label=mod]@aria-label",
    isLink: (post) => post.querySelector(".post-title h1 a[href^=http]") !== null,
  },
];
