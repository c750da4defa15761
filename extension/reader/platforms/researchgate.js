/** @type {import("../types.js").Layout[]} */
export default [
  {
    // Unverified: no saved page exists.
    name: "researchgate",
    marker: ".nova-legacy-v-activity-item .Linkify",
    path: /^\/post\//,
    title: "h1",
    posts: ".nova-legacy-o-stack__item .nova-legacy-v-activity-item",
    body: ".Linkify",
    author: "a[href*='profile/']",
    date: "time@datetime",
  },
];
