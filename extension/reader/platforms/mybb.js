import { extract } from "../dom.js";
import { authorFigures } from "../profile.js";

/** @type {import("../types.js").Layout[]} */
export default [
  {
    name: "mybb",
    marker: ".post_body[id^=pid_]",
    posts: ":is(.post, table)[id^=post_]",
    position: extract(".post_head a", /^#(\d+)$/),
    page: ".pagination_current",
    body: ".post_body",
    drop: ".codeblock > .title",
    author: ".author_information .largetext, .post_author .largetext",
    date: [".post_date > span@title", ".post_date"],
    ...authorFigures(".author_statistics"),
    role: (post) => post.querySelector(".author_information .smalltext")?.firstChild?.nodeValue,
  },
];
