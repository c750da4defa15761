/** Reads threads marked up as schema.org QAPage or DiscussionForumPosting. */

import { find, textOf } from "../dom.js";
import { parseCount } from "../numbers.js";
import { isLaterPage } from "../paging.js";
import { escapeHtml, postHtml } from "../post-html.js";
import { guessTitle } from "../title.js";
import { isItem, jsonLdItems, microdataItems, textProperty, valuesOf } from "./items.js";
import { textLocator } from "./locate.js";

/** @import {Finding, FoundPost, Steps} from "../types.js" */
/** @import {Item} from "./items.js" */

const POSTING = ["DiscussionForumPosting", "SocialMediaPosting"];
const TEXT = ["text", "articleBody", "commentText"];

/**
 * @param {Item} item
 * @param {string[]} types
 */
const isA = (item, types) => item.types.some((type) => types.includes(type));

/**
 * @param {Document} document
 * @param {string} url
 * @returns {Steps<Finding | null>}
 */
export function* readSchemaOrg(document, url) {
  const inMicrodata = yield* readItems(microdataItems(document), document, url);
  if (inMicrodata?.replies.length) return inMicrodata;
  yield;
  const inJsonLd = yield* readItems(jsonLdItems(document), document, url);
  return inJsonLd?.replies.length ? inJsonLd : (inMicrodata ?? inJsonLd);
}

/**
 * The item that opens the thread and those that reply.
 * @param {Item[]} items
 * @returns {Item[]} Empty for a page of FAQs, a listing or a product's questions.
 */
function threadItems(items) {
  const faqs = new Set(items.filter((item) => isA(item, ["FAQPage"])).flatMap((item) => valuesOf(item, "mainEntity")));
  const questions = items.filter((item) => isA(item, ["Question"]) && !faqs.has(item));
  const onQaPage = items.some((item) => isA(item, ["QAPage"]));
  const isOtherPage = items.some((item) => isA(item, ["Product", "FAQPage", "Recipe"]));
  if (questions.length === 1 ? onQaPage || !isOtherPage : onQaPage && questions.length) {
    const [question] = questions;
    const own = new Set(valuesOf(question, "acceptedAnswer", "suggestedAnswer"));
    // Microdata often leaves the answers outside their question's element.
    const strays = questions.length === 1 && !faqs.size;
    return [question, ...items.filter((item) => own.has(item) || (strays && isA(item, ["Answer"])))];
  }
  const postings = items.filter((item) => isA(item, POSTING));
  if (!postings.some((item) => isA(item, ["DiscussionForumPosting"]) || item.properties.has("comment"))) return [];
  const headlines = new Set(postings.map((item) => textProperty(item, "headline", "name")?.replace(/^\w{2,3}: /, "")).filter(Boolean));
  if (headlines.size > 1) return [];
  const own = new Set(items.flatMap((item) => valuesOf(item, "comment")));
  return [postings[0], ...items.filter((item) => item !== postings[0] && (own.has(item) || isA(item, [...POSTING, "Comment", "Answer"])))];
}

/**
 * @param {Item[]} items
 * @param {Document} document
 * @param {string} url
 * @returns {Steps<Finding | null>}
 */
function* readItems(items, document, url) {
  const [first, ...others] = threadItems(items);
  if (!first) return null;
  const acceptedItems = new Set(valuesOf(first, "acceptedAnswer"));
  /** @type {((passage: string) => Element | null) | undefined} */
  let locate;
  /** @type {Map<Item, FoundPost>} */
  const posts = new Map();
  /** @type {Map<string, FoundPost>} */
  const byContent = new Map();
  for (const item of [first, ...others]) {
    yield;
    const post = readDetails(item);
    if (acceptedItems.has(item) || item.element?.matches("[itemprop~=acceptedAnswer]")) post.accepted = true;
    if (!post.body) {
      const text = textProperty(item, ...TEXT) ?? (item === first ? textProperty(item, "description") : undefined);
      if (!text && item !== first) continue;
      // The accepted answer is often listed among the suggested ones too.
      const content = `${post.author} ${post.date} ${text}`;
      const twin = byContent.get(content);
      if (twin) {
        twin.accepted ??= post.accepted;
        continue;
      }
      byContent.set(content, post);
      const parsed = parseText(text ?? "");
      locate ??= yield* textLocator(document);
      post.markup = postHtml(parsed, url);
      post.body = locate(parsed.textContent ?? "");
      post.root ??= post.body;
    }
    posts.set(item, post);
  }
  for (const [item, post] of posts) {
    for (const reply of valuesOf(item, "comment").filter(isItem)) {
      const child = posts.get(reply);
      if (child && item !== first) child.parent = post;
    }
  }
  const [opener, ...replies] = posts.values();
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
    doubtful: !first.element || !replies.length || !opener.body,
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
