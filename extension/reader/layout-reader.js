/** Reads a page by a platform's table of selectors. */

import { findDate } from "./dates.js";
import { isListingAddress } from "./detect.js";
import { find, OURS, readField, textOf } from "./dom.js";
import { draftsIn, insideAny } from "./drafts.js";
import { findComments } from "./generic/comments.js";
import { parseCount } from "./numbers.js";
import { isLaterPage } from "./paging.js";
import { guessTitle } from "./title.js";

/** @import {CommentLayout, Field, Finding, FoundPost, Layout, Steps} from "./types.js" */

/** @param {string} raw */
const asText = (raw) => raw;
/** @param {string} raw */
const asDate = (raw) => (findDate(raw) ? raw : undefined);

/**
 * @param {Layout} layout
 * @param {Document} document
 * @param {string} url
 * @returns {Steps<Finding | null>} Null where the table no longer fits the page.
 */
export function* readLayout(layout, document, url) {
  if (!document.querySelector(layout.marker) || layout.path?.test(URL.parse(url)?.pathname ?? "") === false) return null;
  const drafts = draftsIn(document);
  const isIgnored = insideAny([...drafts, ...document.querySelectorAll(layout.ignore ? `${OURS}, ${layout.ignore}` : OURS)]);
  const isExcluded = (/** @type {Element} */ element) => isIgnored(element) || Boolean(layout.comments && element.closest(layout.comments.list));
  const roots = [...document.querySelectorAll(layout.posts)].filter((root) => !isExcluded(root) && !layout.skip?.(root));
  const rootSet = new Set(roots);
  /** @type {Map<Element | null, FoundPost>} */
  const byRoot = new Map();
  for (const root of roots) {
    yield;
    byRoot.set(root, { ...readPost(layout, root, rootSet, isExcluded), parent: byRoot.get(owner(root.parentElement, rootSet)) });
  }
  const posts = [...byRoot.values()];
  const opensThread = startsThread(layout, roots, document, url);
  const opener = opensThread ? (byRoot.get(opensThread) ?? null) : null;
  // Search results and a member's history borrow the posts' markup, but never an opening post's own.
  if (!(layout.opener && opener) && isListingAddress(url)) return null;
  if (opener) opener.body ??= find(document, layout.openerBody);
  const withBody = posts.filter((post) => post.body || (post === opener && layout.opener));
  if (withBody.length <= posts.length / 2) return null;
  // A page may repeat a post, as where it pins the accepted answer under the question.
  const replies = mergeRepeats(layout.tree ? posts : withBody).filter((post) => post !== opener);

  yield;
  linkParents(layout, opener, replies);
  if (layout.comments?.layout) yield* readComments(layout.comments.layout, byRoot, isIgnored);
  else if (layout.comments) yield* findComments(posts, drafts, document, url);
  if (replies.some((post) => post.accepted)) for (const post of replies) post.accepted ??= false;
  if (opener) opener.accepted = undefined;
  return {
    reader: layout.name,
    ...readTitle(layout, document),
    opener,
    replies,
    link: Boolean(opensThread && layout.isLink?.(opensThread)),
    // Where all posts share their markup, the selectors that found one would have found the others.
    incomplete: Boolean(layout.opener) && !(opener && replies.length),
    drop: layout.drop,
    omitted: drafts,
    ignore: [layout.ignore, layout.comments?.list].filter(Boolean).join(),
  };
}

/**
 * @param {Element | null} element
 * @param {{has: (element: Element) => boolean}} roots
 */
function owner(element, roots) {
  while (element && !roots.has(element)) element = element.parentElement;
  return element;
}

/**
 * @param {Partial<Layout>} layout
 * @param {Element} root
 * @param {Set<Element>} roots
 * @param {(element: Element) => boolean} isExcluded
 * @returns {FoundPost}
 */
function readPost(layout, root, roots, isExcluded) {
  const isOwn = (/** @type {Element} */ element) => owner(element, roots) === root && !isExcluded(element);
  const body = find(root, layout.body, isOwn);
  // A quotation in the body has an author and a date too.
  const isDetail = (/** @type {Element} */ element) => isOwn(element) && !(body?.contains(element) && element.closest("blockquote, aside"));
  const text = (/** @type {Field | undefined} */ field) => readField(root, field, asText, isDetail);
  const count = (/** @type {Field | undefined} */ field) => readField(root, field, parseCount, isDetail);
  const { accepted } = layout;
  return {
    root,
    body,
    id: text(layout.id ?? "@id"),
    author: text(layout.author),
    date: readField(root, layout.date, asDate, isDetail),
    score: count(layout.score),
    accepted: accepted && (root.matches(accepted) || find(root, accepted, isOwn)) ? true : undefined,
    reputation: count(layout.reputation),
    author_posts: count(layout.authorPosts),
    role: text(layout.role),
  };
}

/**
 * @param {CommentLayout} layout
 * @param {Map<Element | null, FoundPost>} posts By their roots.
 * @param {(element: Element) => boolean} isIgnored
 * @returns {Steps<void>}
 */
function* readComments(layout, posts, isIgnored) {
  for (const [postRoot, post] of posts) {
    yield;
    const roots = new Set([...(postRoot?.querySelectorAll(layout.items) ?? [])].filter((root) => owner(root, posts) === postRoot));
    post.comments = [...roots].map((root) => readPost(layout, root, roots, isIgnored)).filter((comment) => comment.body);
  }
}

/**
 * @param {Layout} layout
 * @param {Element[]} roots
 * @param {Document} document
 * @param {string} url
 * @returns {Element | undefined} The opening post, where the page has it.
 */
function startsThread(layout, roots, document, url) {
  const { opener } = layout;
  if (opener) return roots.find((root) => root.matches(opener));
  const [first] = roots;
  const position = first && readField(first, layout.position, parseCount);
  if (position !== undefined) return position <= 1 ? first : undefined;
  const page = readField(document.documentElement, layout.page, parseCount);
  return isLaterPage(document, url, page) ? undefined : first;
}

/** @param {FoundPost[]} posts */
function mergeRepeats(posts) {
  /** @type {Map<string | FoundPost, FoundPost>} */
  const unique = new Map();
  for (const post of posts) {
    const first = unique.get(post.id ?? post);
    if (first) first.accepted ??= post.accepted;
    else unique.set(post.id ?? post, post);
  }
  return [...unique.values()];
}

/**
 * @param {Layout} layout
 * @param {FoundPost | null} opener
 * @param {FoundPost[]} replies
 */
function linkParents(layout, opener, replies) {
  const posts = opener ? [opener, ...replies] : replies;
  const byId = new Map(posts.map((post) => [post.id, post]));
  const byRoot = new Map(posts.map((post) => [post.root, post]));
  /** @type {FoundPost[]} */
  const ancestors = [];
  for (const post of replies) {
    if (!post.root) continue;
    const parentId = readField(post.root, layout.parentId, asText);
    if (parentId) post.parent ??= byId.get(parentId);
    const depth = readField(post.root, layout.depth, parseCount);
    if (depth !== undefined) {
      post.parent = ancestors[depth - 1];
      ancestors.splice(depth, Infinity, post);
    }
    if (layout.branch) post.parent = byRoot.get(headOfOuterBranch(post.root, layout.branch, layout.posts)) ?? post.parent;
    if (layout.tree && !parentId) post.parent ??= opener ?? undefined;
  }
}

/**
 * @param {Element} root
 * @param {string} branch
 * @param {string} posts
 */
function headOfOuterBranch(root, branch, posts) {
  return root.closest(branch)?.parentElement?.closest(branch)?.querySelector(posts) ?? null;
}

/**
 * @param {Layout} layout
 * @param {Document} document
 */
function readTitle(layout, document) {
  const titleElement = find(document, layout.title, (element) => textOf(element) !== "");
  if (!titleElement) return guessTitle(document);
  return { title: readField(titleElement, layout.titleText, asText) ?? textOf(titleElement), titleElement };
}
