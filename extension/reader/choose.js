/** Chooses among the readers: a platform's own, then schema.org markup, then the generic one. */

import { known, postsOf } from "./assemble.js";
import { precedes } from "./dom.js";
import { findComments } from "./generic/comments.js";
import { readGeneric } from "./generic/index.js";
import { readLayout } from "./layout-reader.js";
import { LAYOUTS } from "./platforms/index.js";
import { readSchemaOrg } from "./schema-org/index.js";

/** @import {Finding, FoundPost, Steps} from "./types.js" */

/**
 * @param {Document} document
 * @param {string} url
 * @returns {Steps<Finding | null>}
 */
export function* findThread(document, url) {
  for (const layout of LAYOUTS) {
    const finding = yield* readLayout(layout, document, url);
    if (finding) return finding.incomplete ? fillGaps(finding, yield* readGeneric(document, url, finding.ignore)) : finding;
    yield;
  }
  const declared = yield* readSchemaOrg(document, url);
  const generic = declared && !declared.incomplete ? null : yield* readGeneric(document, url);
  const finding = declared && generic ? reconcile(declared, generic) : (declared ?? generic);
  if (finding) yield* findComments(postsOf(finding), finding.omitted ?? [], document, url);
  return finding;
}

/**
 * @param {FoundPost} first
 * @param {FoundPost | null} second
 */
function overlap({ body }, second) {
  return Boolean(body && second?.body && (body.contains(second.body) || second.body.contains(body)));
}

/**
 * A platform's reader found no replies, or no opening post. Either the page has none, or a redesign has
 * renamed them and the generic reader sees them.
 * @param {Finding} own
 * @param {Finding | null} generic
 * @returns {Finding}
 */
function fillGaps(own, generic) {
  if (!generic) return own;
  const rescued = { ...own, reader: generic.reader, omitted: generic.omitted };
  if (!own.opener) {
    const isNew = generic.opener?.body && !own.replies.some((post) => overlap(post, generic.opener));
    return isNew ? { ...rescued, opener: generic.opener } : own;
  }
  const { root } = own.opener;
  const posts = postsOf(generic);
  const body = own.opener.body ?? posts.find((post) => root?.contains(post.body))?.body ?? null;
  const opener = { ...own.opener, body };
  const start = body ?? root;
  const replies = posts.filter((post) => post.body && start && precedes(start, post.body) && !overlap(post, opener));
  // Under an unanswered question, whatever else repeats is a list of events or of other threads.
  const sameThread = !body || overlap(opener, generic.opener);
  const signed = replies.filter((post) => post.author).length > replies.length / 2;
  return sameThread && signed && !generic.incomplete ? { ...rescued, opener, replies } : own;
}

/**
 * Metadata often lists only some of the posts, or cuts their text short, but it is right about those.
 * @param {Finding} declared
 * @param {Finding} generic
 * @returns {Finding}
 */
function reconcile(declared, generic) {
  const shown = postsOf(declared).filter((post) => post.body);
  const comments = postsOf(declared).flatMap((post) => post.comments ?? []);
  const isPost = (/** @type {FoundPost} */ post) => shown.some((other) => overlap(post, other)) || !comments.some((comment) => overlap(post, comment));
  const posts = postsOf(generic).filter(isPost);
  const counterparts = new Map(shown.flatMap((post) => posts.filter((other) => overlap(post, other)).slice(0, 1).map((counterpart) => [counterpart, post])));
  const seesMore = posts.length > shown.length || counterparts.size === postsOf(declared).length;
  if (!seesMore || counterparts.size < shown.length - 1) return declared;

  for (const [counterpart, { author, date, score, accepted, author_posts, comments }] of counterparts) {
    Object.assign(counterpart, known({ author, date, score, accepted, author_posts, comments }));
  }
  const { opener } = declared;
  const missedOpener = opener?.body && ![...counterparts.values()].includes(opener);
  return {
    ...generic,
    replies: generic.replies.filter(isPost),
    title: declared.title,
    titleElement: declared.titleElement ?? generic.titleElement,
    ...(missedOpener && { opener, replies: posts.filter((post) => post.body) }),
  };
}
