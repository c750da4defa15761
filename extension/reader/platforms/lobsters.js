/** @type {import("../types.js").Layout[]} */
export default [
  {
    name: "lobsters",
    marker: "ol.comments1",
    title: "li.story .link a",
    posts: "li.story, div.comment[id^=c_]",
    opener: ".story",
    tree: true,
    body: ".comment_text",
    openerBody: ".story_text",
    author: ".byline a:is([href^='/~'], [href^='/u/'])",
    date: [".byline time@data-at-unix", ".byline time@datetime", ".byline span@title"],
    score: [".voters .upvoter", ".voters .score"],
    role: ".hat .crown",
    parentId: (post) => post.parentElement?.parentElement?.closest(".comments_subtree")?.querySelector(":scope > .comment")?.id,
    isLink: (post) => post.querySelector(".domain") !== null,
  },
];
