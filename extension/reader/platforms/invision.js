import { extract } from "../dom.js";
import { sumOf } from "../reactions.js";

/** @type {import("../types.js").Layout[]} */
export default [
  {
    // Versions 4 and 5. Articles and downloads have comments with the same markup.
    name: "invision",
    marker: "article[id^=elComment_]:is(.cPost, .ipsEntry--post), :is(#elPostFeed, .cTopic) article[id^=elComment_]",
    title: ["h1.ipsType_pageTitle", ".ipsPageHeader h1"],
    posts: "article[id^=elComment_]",
    page: ".ipsPagination_active, .ipsPagination__active",
    body: "[data-role=commentContent]",
    drop: ".ipsEdited, span.ipsType_reset.ipsType_light:has(time), [data-excludequote], .ipsSpoiler_header",
    author: [".cAuthorPane_author a[href*='/profile/']", ".cAuthorPane_author strong", ".ipsEntry__username .ipsUsername", ".cAuthorPane_author, .ipsEntry__username"],
    date: "time@datetime",
    score: ["[data-role=voteCount]", sumOf(".ipsReact_reactCount"), "[data-role=reactCountText]"],
    accepted: ".ipsComment_solved, .ipsEntry--solved, .cRatingColumn_on",
    reputation: [".ipsRepBadge", "[data-i-el=reputation]"],
    authorPosts: [extract("aside a[href*='/content']@title", /^(\d[\d,. ]*)/), "[data-i-el=posts]", extract("aside li", /^(\d[\d,. ]*) posts?$/)],
    role: ["[data-role=group]", ".ipsEntry__group"],
  },
];
