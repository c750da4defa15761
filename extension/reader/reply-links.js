/** Finds the post that a reply points to, by a quotation's source or an "in reply to" link. */

import { isElement, words } from "./dom.js";
import { isProfileAddress } from "./profile.js";
import { outerQuotes } from "./quotes.js";

/** @import {FoundPost, Steps} from "./types.js" */

// A shorter number is more likely a page or a position than a post's id.
const ID_NUMBER = /\d{3,}/g;
const SOURCE_ATTRIBUTE = /^cite$|^data-.*(?:source|(?:post|comment|message|quote)-?id|pid)$/;
const REPLY_LABEL = /\b(?:in (?:reply|response) to|repl(?:ying|ied) to|reply to (?:link|post)|parent)\b/;

/**
 * Gives a parent to each post that has none and points to one earlier post. A post that points to several keeps none.
 * @param {FoundPost[]} posts In the page's order.
 * @param {string} url
 * @returns {Steps<void>}
 */
export function* followReplyLinks(posts, url) {
  const page = URL.parse(url);
  /** @type {Map<string, FoundPost>} */
  const byNumber = new Map();

  /** @param {string} reference An address or an id. */
  function target(reference) {
    const address = URL.parse(reference, page ?? undefined);
    if (address?.protocol.startsWith("http") && address.host !== page?.host) return undefined;
    const [rest, fragment = ""] = reference.split("#");
    // The thread's own number, which may be its first post's too, stands in links to any of its posts.
    const numbers = fragment.match(ID_NUMBER) ?? rest.match(ID_NUMBER)?.filter((number) => !url.includes(number) || !rest.includes("/"));
    return numbers?.map((number) => byNumber.get(number)).findLast(Boolean);
  }

  for (const post of posts) {
    yield;
    const { root, body } = post;
    if (!post.parent && root && body && byNumber.size) {
      const stated = [...labelledLinks(root, body), ...leadingLink(body)].flatMap((link) => target(link.getAttribute("href") ?? "") ?? []);
      const quoted = outerQuotes(body).flatMap((quote) => sourcesOf(quote).map(target).find(Boolean) ?? []);
      const parents = new Set(stated.length ? stated : quoted);
      if (parents.size === 1) [post.parent] = parents;
    }
    const number = post.id?.match(ID_NUMBER)?.at(-1);
    if (number) byNumber.set(number, post);
  }
}

/**
 * Links such as "In reply to mei", beside the post's text.
 * @param {Element} root
 * @param {Element} body
 */
function labelledLinks(root, body) {
  return [...root.querySelectorAll("a[href]")].filter((link) => {
    const href = link.getAttribute("href") ?? "";
    if (!/\d{3}/.test(href) || body.contains(link)) return false;
    const label = `${link.parentElement?.className} ${link.className} ${link.previousSibling?.textContent?.slice(-30)} ${link.textContent}`;
    return /repl|response|parent/i.test(label) && REPLY_LABEL.test(words(label)) && !isProfileAddress(href);
  });
}

/**
 * A link that opens the post, such as ">>123". Further down, a link only mentions a post.
 * @param {Element} body
 * @returns {Element[]}
 */
function leadingLink(body) {
  const first = [...body.childNodes].find((node) => /[\p{L}\p{N}]/u.test(node.textContent ?? ""));
  if (!first || !isElement(first)) return [];
  if (first.localName === "p") return leadingLink(first);
  return first.localName === "a" && !isProfileAddress(first.getAttribute("href")) ? [first] : [];
}

/**
 * The attributes of a quotation and its attribution that may name the quoted post.
 * @param {Element} quote
 */
function sourcesOf(quote) {
  const isOwn = (/** @type {Element} */ part) => [quote, null].includes(part.closest("blockquote")) || part.closest("blockquote")?.contains(quote);
  const link = [...quote.querySelectorAll("a[href]")].find((anchor) => isOwn(anchor) && !isProfileAddress(anchor.getAttribute("href")));
  const before = quote.previousElementSibling;
  const attribution = [before, before?.previousElementSibling].find((part) => part?.localName === "cite");
  const attributes = [quote, attribution].flatMap((part) => [...(part?.attributes ?? [])]);
  return [...attributes.filter(({ name }) => SOURCE_ATTRIBUTE.test(name)).map(({ value }) => value), link?.getAttribute("href") ?? ""];
}
