/** @type {import("../types.js").Layout[]} */
export default [
  {
    name: "nodebb",
    marker: "[component=topic] [component=post]",
    title: ["[component='topic/title']", "h1"],
    posts: "[component=topic] [component=post]",
    position: (post) => String(Number(post.getAttribute("data-index") ?? NaN) + 1),
    body: "[component='post/content']",
    ignore: "[component='post/replies'], [component='post/signature']",
    id: "@data-pid",
    author: ["@data-username", "[itemprop=author] [itemprop=name]@content"],
    date: ["@data-timestamp", "[itemprop=datePublished]@content"],
    score: ["[component='post/vote-count']@data-votes", "[component='post/vote-count']"],
    accepted: ".isSolved, [itemprop=acceptedAnswer]",
    role: "a[href*='/groups/']:not([component='post/content'] *)",
    parentId: ["[component='post/parent']@data-parent-pid", "[component='post/parent']@data-topid"],
  },
];
