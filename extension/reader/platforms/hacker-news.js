const OLD_INDENT_PIXELS = 40;

/** @type {import("../types.js").Layout[]} */
export default [
  {
    name: "hacker-news",
    marker: "table.fatitem",
    title: [".fatitem .titleline > a, .fatitem .titlelink, .fatitem .storylink", ".fatitem .onstory a"],
    posts: "table.fatitem, tr.comtr",
    opener: ".fatitem",
    tree: true,
    body: [".commtext, .toptext", ":scope > tbody > tr:nth-child(4) > td:nth-child(2):not(:has(form))"],
    drop: ".reply",
    id: ["@id", ".athing@id"],
    author: ".hnuser",
    // The time is UTC, and does not say so.
    date: (post) => post.querySelector(".age")?.getAttribute("title")?.replace(/Z?( \d+)?$/, "Z"),
    score: ".score",
    depth: ["td.ind@indent", (post) => String(Number(post.querySelector("td.ind img")?.getAttribute("width")) / OLD_INDENT_PIXELS)],
    isLink: (post) => post.querySelector(":is(.titleline > a, .titlelink, .storylink):not([href*='item?id='])") !== null,
  },
];
