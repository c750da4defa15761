import { extract } from "../dom.js";
import { authorFigures } from "../profile.js";
import { countNames } from "../reactions.js";

/** @type {import("../types.js").Layout[]} */
export default [
  {
    name: "vbulletin-5",
    marker: "li.b-post .js-post__content-text",
    title: "h1.main-title",
    posts: "li.b-post",
    position: ".b-post__count",
    body: ".js-post__content-text",
    drop: ".bbcode_description",
    comments: { list: ".b-comments, .b-comment" },
    id: ["@data-node-id", extract(".b-post__count@href", /#(post\d+)/)],
    author: [".author [itemprop=name]", ".author"],
    date: [".b-post__timestamp time@datetime", "@data-node-publishdate", ".b-post__timestamp"],
    score: ".votecount",
    accepted: ".b-post--answer",
    ...authorFigures(".b-userinfo"),
    role: ".usertitle",
  },
  {
    // Versions 3 and 4.
    name: "vbulletin",
    marker: ":is(div, td)[id^=post_message_]",
    title: [".threadtitle", "h1"],
    posts: ":is(li[id^=post_], table[id^=post], div[id^=post]:not([id^=posts], [id^=postlist], [id^=post_message_])):has([id^=post_message_])",
    skip: (post) => !/^post_?\d+$/.test(post.id),
    position: ["a[id^=postcount]@name", ".postcounter", "a[id^=postcount]"],
    page: ".pagination .selected",
    // Version 4 puts the whole text in a <blockquote>.
    body: ["[id^=post_message_] > .postcontent", "[id^=post_message_]"],
    drop: ".bbcode_description",
    author: [".bigusername", ".username", "[id^=postmenu_]"],
    date: [".postdate", ".date", ".thead"],
    score: countNames(".vbseo_liked", "a:not([href$='#'])"),
    ...authorFigures(".userinfo, .userstats, .alt2 .smallfont"),
    role: [".usertitle", "[id^=postmenu_] + .smallfont:not(:has(.threadstarter))"],
  },
];
