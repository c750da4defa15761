import { extract } from "../dom.js";

const BYLINE = { author: ["a.profile-url", ".level-left .font-weight-semibold"], date: "local-time@datetime" };
const COMMENT = "li[id^=comment-]";

/** @type {import("../types.js").Layout[]} */
export default [
  {
    name: "microsoft-qa",
    marker: "#question-details .profile-url, #question-details local-time",
    title: "#question-details h1",
    posts: "#question-details, li[id^=answer-]",
    opener: "#question-details",
    body: ["[itemprop=text]", ".content"],
    ignore: ".popover-content",
    ...BYLINE,
    score: [extract(".font-size-sm", /(\d[\d,]*) (?:person|people) found this answer helpful/), "[data-test-id=vote-count]"],
    accepted: "[itemprop=acceptedAnswer], .card-header.background-color-success ~ * li[id^=answer-]",
    reputation: "[title='Reputation points']",
    role: extract("span:has(> [title='Reputation points'])", /Reputation points\s*\S+\s+(\p{L}.*)/u),
    comments: { list: COMMENT, layout: { items: COMMENT, body: ".content", ...BYLINE, score: "[data-vote-count]@data-vote-count" } },
  },
];
