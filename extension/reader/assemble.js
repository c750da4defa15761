/** Turns what a reader found into a thread, with the elements to draw on. */

import { parseDate, writesDayFirst } from "./dates.js";
import { postHtml } from "./post-html.js";

/** @import {Page, Post, Thread} from "../types.js" */
/** @import {Finding, FoundPost, Steps} from "./types.js" */

/**
 * @param {Finding} finding
 * @returns {FoundPost[]}
 */
export function postsOf({ opener, replies }) {
  return opener ? [opener, ...replies] : replies;
}

/**
 * @param {Finding} finding
 * @param {Document} document
 * @param {string} url
 * @returns {Steps<Page>}
 */
export function* assemble(finding, document, url) {
  const found = postsOf(finding);
  const dayFirst = writesDayFirst(found.flatMap((post) => post.date ?? []), document.documentElement.lang);
  const omitted = new Set([...found.map((post) => post.root), ...(finding.omitted ?? [])]);
  const uniqueId = idMaker();
  /** @type {Page["elements"]} */
  const elements = new Map();
  /** @type {Map<FoundPost | undefined, Post>} */
  const posts = new Map();
  for (const post of found) {
    yield;
    const { root, body, author, score, accepted, reputation, author_posts, role } = post;
    const html = body ? postHtml(body, url, finding.drop, omitted) : (post.markup ?? "");
    const created = post.date && parseDate(post.date, dayFirst);
    // Author and time outlast an edit; the text is the last resort.
    const id = uniqueId(post.id ?? `post-${hash(author && created?.includes("T") ? author + created : html)}`);
    const parent_id = posts.get(post.parent)?.id;
    posts.set(post, known({ id, html, author, created, score, accepted, reputation, author_posts, role, parent_id }));
    if (root && body) elements.set(id, { root, body });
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
