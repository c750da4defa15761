/** @type {import("../types.js").Layout[]} */
export default [
  {
    name: "apple-community",
    marker: ".content-post .content-post-body-content",
    title: "#content-post-title",
    titleText: "[itemprop=name]",
    posts: ".content-post",
    opener: ".question",
    body: ".content-post-body-content",
    author: [".author-name", ".post-author-name"],
    date: ["time@datetime", ".post-date"],
    score: "[data-helpful-count]@data-helpful-count",
    reputation: ".post-author-reputation .points",
  },
];
