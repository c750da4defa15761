import { extract } from "../dom.js";
import { authorFigures } from "../profile.js";

/** @type {import("../types.js").Layout[]} */
export default [
  {
    name: "phpbb",
    marker: "div.post[id^=p] .postbody .content",
    title: ["h2.topic-title", "#page-body h2", ".postbody h3.first"],
    posts: "div.post[id^=p]",
    // Search results and the review under the editor are drawn as posts too.
    ignore: ".search.post, #topicreview, .signature",
    page: ".pagination li.active, .pagination > span > strong",
    body: ".postbody .content",
    drop: ".codebox > p, .codebox > dt",
    author: [":is(.author, .postprofile) :is(.username, .username-coloured)", ".author strong", ".postprofile dt"],
    date: [".author time@datetime", extract(".author", /»(.*)/), ".author", "time@datetime"],
    ...authorFigures(".postprofile"),
    role: [".profile-rank", extract(".postprofile > dt + dd:not([class], :has(strong))", /^([^:]+)$/)],
  },
];
