import { authorFigures } from "../profile.js";

/** @type {import("../types.js").Layout[]} */
export default [
  {
    name: "smf",
    marker: ".post_wrapper .inner[id^=msg_]",
    title: ["#top_subject", ".keyinfo [id^=subject_]"],
    posts: ".post_wrapper",
    page: ".pagelinks .current_page, .pagelinks > strong",
    body: ".inner[id^=msg_]",
    drop: ".codeheader",
    id: ".inner[id^=msg_]@id",
    author: [".poster h4 a[href*=profile]", ".poster h4"],
    date: ".keyinfo .smalltext",
    score: ".like_count",
    ...authorFigures(".poster"),
    role: [".membergroup", ".postgroup"],
  },
];
