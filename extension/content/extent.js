// Whether a page holds the end of its thread. A wrong "more" only makes the summary claim less.

/** @import { Thread } from "../types.js" */

const MORE_REPLIES = [
  "link[rel~=next], .pagination a[rel~=next], .pager a[rel~=next], .s-pagination a[rel~=next], .pageNav-jump--next",
  // Replies behind a button: Reddit, old Reddit, Hacker News and GitHub.
  "faceplate-partial[src*=more-comments], .morecomments, a.morelink, .ajax-pagination-btn",
  "[data-testid^=issue-timeline-load-more]",
].join();

/**
 * @param {Document} document
 * @param {Thread} thread
 */
export function hasMoreReplies(document, { answers }) {
  /** @param {string} selector */
  const lastNumber = (selector) => {
    const element = document.querySelector(selector);
    return Number((element?.getAttribute("content") ?? element?.textContent)?.match(/\d+/g)?.at(-1));
  };
  return (
    document.querySelector(MORE_REPLIES) !== null ||
    lastNumber("[itemprop=answerCount]") > answers.length ||
    // Discourse loads posts as the reader scrolls, and shows "3 / 60".
    lastNumber(".timeline-replies, #topic-progress .nums") > answers.length + 1
  );
}
