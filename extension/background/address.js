// The analysis needs to know the site, and no more of the address.

/** @import { Post, Thread } from "../types.js" */

/**
 * The thread with its origin for an address. Links from the page to itself, such as footnotes, lose theirs too.
 * @param {Thread} thread
 * @returns {Thread}
 */
export function withOriginOnly(thread) {
  const url = URL.parse(thread.url ?? "");
  if (!url) return thread;
  url.hash = "";
  const ownLink = `href="${url.href.replaceAll("&", "&amp;")}`;
  /** @type {(post: Post) => Post} */
  const clean = (post) => ({
    ...post,
    html: post.html
      ?.replaceAll(`${ownLink}#`, `href="${url.origin}/#`)
      .replaceAll(`${ownLink}"`, `href="${url.origin}/"`),
    comments: post.comments?.map(clean),
  });
  return { ...thread, url: url.origin, question: clean(thread.question), answers: thread.answers.map(clean) };
}
