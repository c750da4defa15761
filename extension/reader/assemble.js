/** Turns what a reader found into a thread, with the elements to draw on. */

import { findDate, hasTime } from "./dates.js";
import { postHtml } from "./post-html.js";
import { followReplyLinks } from "./reply-links.js";

/** @import {Page, Post, Thread} from "../types.js" */
/** @import {Finding, FoundComment, FoundPost, Steps} from "./types.js" */

/**
 * @param {Finding} finding
 * @returns {FoundPost[]}
 */
export function postsOf({ opener, replies }) {
  return opener ? [opener, ...replies] : replies;
}

/**
 * @param {Finding} finding
 * @param {string} url
 * @returns {Steps<Page>}
 */
export function* assemble(finding, url) {
  const found = postsOf(finding);
  const roots = found.flatMap((post) => [post, ...(post.comments ?? [])]).map(({ root }) => root);
  const omitted = new Set([...roots, ...(finding.omitted ?? [])]);
  const uniqueId = idMaker();
  /** @type {Page["elements"]} */
  const elements = new Map();

  /**
   * What posts and comments have in common.
   * @param {FoundComment} item
   * @param {string} prefix Starts its id, where the page gives it none.
   */
  function common({ root, body, markup, id: ownId, author, date, score }, prefix) {
    const html = body ? postHtml(body, url, finding.drop, omitted) : (markup ?? "");
    const created = date && findDate(date);
    // Author and time outlast an edit; the text is the last resort.
    const id = uniqueId(ownId ?? `${prefix}-${hash(author && hasTime(created) ? author + created : html)}`);
    if (root && body) elements.set(id, { root, body });
    return known({ id, html, author, created, score });
  }

  yield* followReplyLinks(found, url);
  /** @type {Map<FoundPost | undefined, Post>} */
  const posts = new Map();
  for (const post of found) {
    yield;
    const { accepted, reputation, author_posts, role } = post;
    posts.set(post, known({ ...common(post, "post"), accepted, reputation, author_posts, role, parent_id: posts.get(post.parent)?.id }));
  }
  // Comments get their ids last, so that one that arrives later never renames a post.
  for (const [source, post] of posts) {
    for (const comment of source?.comments ?? []) {
      yield;
      (post.comments ??= []).push(common(comment, `${post.id}-comment`));
    }
  }
  const inOrder = [...posts.values()];
  /** @type {Thread} */
  const thread = known({
    url,
    title: finding.title,
    kind: finding.link ? "link" : undefined,
    partial: finding.opener ? undefined : true,
    question: finding.opener ? inOrder[0] : { id: MISSING_OPENER, text: "" },
    answers: inOrder.slice(finding.opener ? 1 : 0),
  });
  return { thread, reader: finding.reader, titleElement: finding.titleElement, elements };
}

const MISSING_OPENER = "opening-post";

/** Makes a function that numbers the ids it has met before. */
function idMaker() {
  const uses = new Map([[MISSING_OPENER, 1]]);
  return (/** @type {string} */ wanted) => {
    let id = wanted;
    while (uses.has(id)) {
      const use = (uses.get(wanted) ?? 0) + 1;
      uses.set(wanted, use);
      id = `${wanted}~${use}`;
    }
    uses.set(id, 1);
    return id;
  };
}

/**
 * FNV-1a, since the browser's own digests are asynchronous.
 * @param {string} text
 */
function hash(text) {
  let value = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  return (value >>> 0).toString(36);
}

/**
 * @template {object} T
 * @param {T} fields
 * @returns {T} Without the unknown ones.
 */
export function known(fields) {
  return /** @type {T} */ (Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)));
}
