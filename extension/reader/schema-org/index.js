/** Reads threads marked up as schema.org QAPage or DiscussionForumPosting. */

import { isListingAddress } from "../detect.js";
import { find, textOf } from "../dom.js";
import { draftsIn, insideAny } from "../drafts.js";
import { parseCount } from "../numbers.js";
import { isLaterPage } from "../paging.js";
import { escapeHtml, postHtml } from "../post-html.js";
import { guessTitle } from "../title.js";
import { isA, isItem, jsonLdItems, microdataItems, textProperty, valuesOf } from "./items.js";
import { textLocator } from "./locate.js";
import { commentItems, threadItems } from "./thread-items.js";

/** @import {Finding, FoundPost, Steps} from "../types.js" */
/** @import {Item} from "./items.js" */

const TEXT = ["text", "articleBody", "commentText"];

/**
 * @param {Document} document
 * @param {string} url
 * @returns {Steps<Finding | null>}
 */
export function* readSchemaOrg(document, url) {
  if (isListingAddress(url)) return null;
  const drafts = draftsIn(document);
  const inMicrodata = yield* readItems(microdataItems(document, insideAny(drafts)), drafts, document, url);
  if (inMicrodata?.replies.length) return inMicrodata;
  yield;
  const inJsonLd = yield* readItems(jsonLdItems(document), drafts, document, url);
  return inJsonLd?.replies.length ? inJsonLd : (inMicrodata ?? inJsonLd);
}

/**
 * @param {Item[]} items
 * @param {Element[]} drafts
 * @param {Document} document
 * @param {string} url
 * @returns {Steps<Finding | null>}
 */
function* readItems(items, drafts, document, url) {
  const [first, ...others] = threadItems(items);
  if (!first) return null;
  const acceptedItems = new Set(valuesOf(first, "acceptedAnswer"));
  const comments = isA(first, ["Question"]) ? commentItems([first, ...others], items) : new Map();
  /** @type {((passage: string) => Element | null) | undefined} */
  let locate;
  /** @type {Map<Item | undefined, FoundPost>} */
  const found = new Map();
  /** @type {Map<string, FoundPost>} */
  const byContent = new Map();
  for (const item of [first, ...others, ...comments.keys()]) {
    yield;
    const post = readDetails(item);
    if (acceptedItems.has(item) || item.element?.matches("[itemprop~=acceptedAnswer]")) post.accepted = true;
    if (!post.body) {
      const text = textProperty(item, ...TEXT) ?? (item === first ? textProperty(item, "description") : undefined);
      if (!text && item !== first) continue;
      // The accepted answer is often listed among the suggested ones too.
      const content = `${post.author} ${post.date} ${text}`;
      const duplicate = byContent.get(content);
      if (duplicate) {
        duplicate.accepted ??= post.accepted;
        found.set(item, duplicate);
        continue;
      }
      byContent.set(content, post);
      const parsed = parseText(text ?? "");
      locate ??= yield* textLocator(document, insideAny(drafts));
      post.markup = postHtml(parsed, url);
      post.body = locate(parsed.textContent ?? "");
      post.root ??= post.body;
    }
    found.set(item, post);
    const commented = found.get(comments.get(item));
    if (commented) (commented.comments ??= []).push(post);
  }
  for (const item of others) {
    const post = found.get(item);
    if (post) post.parent ??= found.get(valuesOf(item, "parentItem").find(isItem));
    for (const child of valuesOf(item, "comment").filter(isItem).flatMap((reply) => found.get(reply) ?? [])) child.parent = post;
  }
  const [opener, ...replies] = new Set([first, ...others].flatMap((item) => found.get(item) ?? []));
  const shown = [opener, ...replies].filter((post) => post.body);
  if (!opener.body && !opener.markup && !replies.length && !isA(first, ["Question"])) return null;
  if (!shown.length && describesOtherPage(first, url)) return null;
  if (acceptedItems.size) for (const post of replies) post.accepted ??= false;

  const title = textProperty(first, "headline", "name");
  const titleElement = find(document, "h1, h2", (heading) => textOf(heading) === title);
  const startsMidway = !opener.body && replies.length > 0 && isLaterPage(document, url);
  return {
    reader: "schema-org",
    ...(title ? { title, titleElement } : guessTitle(document)),
    opener: startsMidway ? null : opener,
    replies,
    omitted: drafts,
    incomplete: !first.element || !replies.length || !opener.body,
  };
}

/**
 * @param {Item} item
 * @returns {FoundPost}
 */
function readDetails(item) {
  const shownText = valuesOf(item, ...TEXT).find((value) => typeof value !== "string" && !isItem(value) && !value.hasAttribute("content"));
  const [author] = valuesOf(item, "author", "creator").filter(isItem);
  const votes = countProperty(item, "upvoteCount");
  return {
    root: item.element,
    body: /** @type {Element | undefined} */ (shownText) ?? null,
    id: item.element?.id || undefined,
    author: textProperty(item, "author", "creator"),
    date: textProperty(item, "dateCreated", "datePublished"),
    score: votes === undefined ? interactions(item, "interactionStatistic", "LikeAction") : votes - (countProperty(item, "downvoteCount") ?? 0),
    author_posts: author && interactions(author, "agentInteractionStatistic", "WriteAction"),
  };
}

/**
 * @param {Item} item
 * @param {string} name
 */
function countProperty(item, name) {
  return parseCount(textProperty(item, name) ?? "");
}

/**
 * @param {Item} item
 * @param {string} property
 * @param {string} action
 */
function interactions(item, property, action) {
  const counter = valuesOf(item, property)
    .filter(isItem)
    .find((entry) => textProperty(entry, "interactionType")?.endsWith(action) || valuesOf(entry, "interactionType").some((type) => isItem(type) && isA(type, [action])));
  return counter && countProperty(counter, "userInteractionCount");
}

/**
 * Metadata holds HTML or plain text, and does not say which.
 * @param {string} text
 */
function parseText(text) {
  const isHtml = /<\/\w+>|<br\s*\/?>|&#?\w+;/.test(text);
  return new DOMParser().parseFromString(isHtml ? text : escapeHtml(text).replaceAll("\n", "<br>"), "text/html").body;
}

/**
 * Single-page sites leave the first page's metadata in place when the reader moves on.
 * @param {Item} item
 * @param {string} url
 */
function describesOtherPage(item, url) {
  const address = textProperty(item, "url");
  return Boolean(address) && URL.parse(address ?? "", url)?.pathname !== URL.parse(url)?.pathname;
}
