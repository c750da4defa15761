import { extract } from "../dom.js";

// An edited post has the editor's signature first and the author's last.
const SIGNATURE = ".post-signature:last-child";

/** @type {import("../types.js").Layout[]} */
export default [
  {
    name: "stack-exchange",
    marker: "#question[data-questionid], #question-header",
    title: "#question-header h1",
    posts: "#question, #answers .answer",
    opener: "#question",
    body: ".js-post-body, .post-text",
    drop: ".js-post-notice, .question-status, .snippet-ctas, .snippet-result",
    ignore: "#sidebar, .js-bottom-notice, #inline_related_var_a_more",
    author: [
      `${SIGNATURE} .user-details[itemprop=author] > a`,
      `${SIGNATURE} .user-details > a[href*='/users/']`,
      `${SIGNATURE} .user-details [itemprop=name]@content`,
      `${SIGNATURE} .user-details [itemprop=name]`,
      "@data-author-username",
    ],
    date: [`${SIGNATURE} .relativetime@title`, "time[itemprop=dateCreated]@datetime"],
    score: [".js-vote-count@data-value", ".js-vote-count, .vote-count-post", "@data-score"],
    accepted: ".accepted-answer",
    reputation: [`${SIGNATURE} .reputation-score@title`, `${SIGNATURE} .reputation-score`],
    role: [
      (post) => post.querySelector(`${SIGNATURE} :is(.s-badge__moderator, .mod-flair)`) && "moderator",
      `${SIGNATURE} .s-badge__staff`,
    ],
    comments: {
      list: ".comments, [id^=follow-ups-container]",
      layout: {
        items: "li.comment, [id^=follow-up-][itemprop=comment]",
        body: [".comment-copy", "[itemprop=text]"],
        // A comment keeps its id whichever markup the site draws it in.
        id: (comment) => comment.id.replace("follow-up", "comment"),
        author: ["[itemprop=author] [itemprop=name]", ".comment-user"],
        date: [".comment-date [title]@title", "time@title", "[itemprop=datePublished]"],
        score: ["@data-comment-score", ".comment-score", extract("[data-so-test^=vote-button]", /^(\d\S*)/)],
      },
    },
  },
];
