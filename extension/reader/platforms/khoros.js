import { extract } from "../dom.js";

/** @type {import("../types.js").Layout[]} */
export default [
  {
    // Class names end in a hash that changes with each release.
    name: "khoros-aurora",
    marker: "article[class*=MessageViewStandard_], article[data-testid=StandardMessageView]",
    title: ["[data-testid=MessageSubject]", "article[class*=MessageViewStandard_] h1"],
    posts: "article[class*=MessageViewStandard_lia-article], article[data-testid=StandardMessageView]",
    branch: "li",
    body: "[class*=lia-g-message-body]",
    id: [extract("a[class*=lia-author-post-time]@href", /\/replies\/(\d+)/), extract(":scope > section@id", /(\d+)/)],
    author: ["[data-testid=userLink]", "[class*=lia-author-text]"],
    date: ":is([data-testid=messageTime], [class*=lia-author-post-time]) span@title",
    score: "[data-testid*=udosCount], [class*=KudosCount], [class*=lia-kudo-count]",
    accepted: "[class*=AcceptedSolutionButton_lia-is-solution], [class*=lia-g-solved-border]",
    role: "[class*=UserRankLabel]",
  },
  {
    name: "khoros-classic",
    marker: ".lia-message-view-forum-message .lia-message-body-content, .lia-thread-topic .lia-message-body-content",
    title: [".lia-thread-topic .lia-message-subject", "h1"],
    posts: ".lia-message-view-forum-message, .lia-message-view-qanda-question, .lia-message-view-qanda-answer",
    page: ".lia-paging-full .lia-link-disabled[class*=lia-js-data-pageNum]:not(.lia-link-navigation:has(.lia-paging-page-arrow))",
    body: ".lia-message-body-content",
    drop: ".lia-message-signature, .lia-solution-link-wrapper, .lia-message-body-accepted-solution-checkmark",
    id: [(post) => post.closest("[data-lia-message-uid]")?.getAttribute("data-lia-message-uid"), "@data-message-id"],
    author: ["a.lia-user-name-link", ".lia-user-name"],
    date: [".local-friendly-date@title", ".lia-message-posted-on", ".lia-message-post-date"],
    score: ".MessageKudosCount",
    accepted: ".lia-accepted-solution, .lia-list-row-thread-solved .lia-panel-feedback-banner-safe",
    role: ".lia-message-author-rank, .lia-user-rank",
  },
];
