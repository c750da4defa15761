/** Chooses among the readers: a platform's own, then schema.org markup, then the generic one. */

import { known, postsOf } from "./assemble.js";
import { precedes } from "./dom.js";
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
    if (finding) return finding.doubtful ? fillGaps(finding, yield* readGeneric(document, url, finding.aside)) : finding;
    yield;
  }
  const declared = yield* readSchemaOrg(document, url);
  if (declared && !declared.doubtful) return declared;
  const generic = yield* readGeneric(document, url);
  return declared && generic ? reconcile(declared, generic) : (declared ?? generic);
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
  const { opener, replies } = own;
  const rescued = { ...own, reader: generic.reader, omitted: generic.omitted };
  if (opener) {
    const start = opener.body ?? opener.root;
    const isReply = (/** @type {FoundPost} */ post) => post.body && start && precedes(start, post.body) && !overlap(post, opener);
    const found = postsOf(generic).filter(isReply);
    // Under an unanswered question, whatever else repeats is a list of events or of other threads.
    const sameThread = !opener.body || overlap(opener, generic.opener);
    const signed = found.filter((post) => post.author).length > found.length / 2;
    return sameThread && signed && !generic.doubtful ? { ...rescued, replies: found } : own;
  }
  const isNew = generic.opener?.body && !replies.some((post) => overlap(post, generic.opener));
  return isNew ? { ...rescued, opener: generic.opener } : own;
}

/**
 * Metadata often lists only some of the posts, or cuts their text short, but it is right about those.
 * @param {Finding} declared
 * @param {Finding} generic
 * @returns {Finding}
 */
function reconcile(declared, generic) {
  const shown = postsOf(declared).filter((post) => post.body);
  const posts = postsOf(generic);
  const twins = new Map(shown.flatMap((post) => posts.filter((other) => overlap(post, other)).slice(0, 1).map((twin) => [twin, post])));
  const seesMore = posts.length > shown.length || twins.size === postsOf(declared).length;
  if (!seesMore || twins.size < shown.length - 1) return declared;

  for (const [twin, { author, date, score, accepted, author_posts }] of twins) {
    Object.assign(twin, known({ author, date, score, accepted, author_posts }));
  }
  const { opener } = declared;
  const missedOpener = opener?.body && ![...twins.values()].includes(opener);
  return {
    ...generic,
    title: declared.title,
    titleElement: declared.titleElement ?? generic.titleElement,
    ...(missedOpener && { opener, replies: posts.filter((post) => post.body) }),
  };
}
