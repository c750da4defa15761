/** Other pages repeat dated, signed boxes too: listings, search results, histories, reviews and articles' comments. */

import { findDate } from "../dates.js";
import { letters } from "../dom.js";
import { breadcrumbsNameForum } from "./landmarks.js";
import { isProfileLink } from "./outline.js";

/** @import {FoundPost} from "../types.js" */
/** @import {Region} from "./details.js" */
/** @import {Line, Outline} from "./outline.js" */

/**
 * @typedef {object} Candidate What may be a thread.
 * @property {"thread" | "forum" | "unknown"} kind What the page says of itself.
 * @property {Region[]} regions
 * @property {(FoundPost & {position?: number})[]} posts One for each region.
 * @property {FoundPost | null} opener A post above them, in a style of its own.
 * @property {number} top The line after the title.
 * @property {Outline} outline
 * @property {string} title
 * @property {string} url
 */

// On a page that does not call itself a forum, more text than this above the posts is an article.
const MAX_PREAMBLE = 700;
// How far a post's details may lie from its text, in lines.
const REACH = 12;
const MAX_NAME = 20;

const LISTING_TITLE =
  /^(?:search(?: results)?(?:$| for | ?[:“"'])|(?:\d+ )?results for |suchergebnis|résultats de|resultados de|搜索结果|результаты поиска)|^(?:all |recent |latest |show )?(?:posts|comments|replies|messages|activity|beiträge) (?:made )?(?:by|from|of|von) \S+(?: \S+)?$|^\S+(?: \S+)?['’]s? (?:recent )?(?:posts|comments|replies|activity|profile|post history)$|^(?:recent|latest|new|unread) (?:posts|activity|comments|replies)$|^(?:post history|profile)(?:$|:| of | for )/i;
const ACTION_ADDRESS = /[/=?](?:edit|revisions|report|reply|quote|flag|share|login|register|reactions|likes?|misc|goto|attachments?)(?:[/?&#.]|$)|[?&](?:\w*tab|sort|order)=/i;
const READ_MORE = /^(?:read (?:more|on|the (?:full|rest).*)|continue reading|learn more|view (?:details|product)|weiterlesen|mehr lesen|lire la suite|leer más)\W*$/i;
const REVIEW = /verified (?:purchase|buyer|owner|customer|review)|\d (?:out of|von|sur|de) (?:5|10)\b|^\d(?:\.\d)? ?(?:stars?|\/ ?5)$|^rated \d|\breviewed (?:in|on|by)\b/i;
const REVIEW_NAMES = /\b(?:reviews?|testimonials?)\b/;
const SHOP = /^(?:add to (?:cart|basket|bag)|buy now|in den warenkorb|ajouter au panier|añadir al carrito)$/i;
const REPLY_CONTROL = /^(?:(?:post |add )?(?:a )?(?:reply|answer)(?: with quote)?|quote|antworten|zitieren|répondre|citer|responder|citar|rispondi|cita|ответить|цитировать|回复|引用|返信)$/i;
const COMMENTS_HEADING = /^(?:\d+ |reader |customer |user )?(?:comments?|reviews?|thoughts|kommentare?|commentaires?|comentarios?)(?: \(?\d+\)?| on .*)?:?$/i;
const BLOG_MARKUP = "#commentform, .comment-respond, #disqus_thread, [rel~=author][href*='/author/']";

/** @param {Candidate} candidate */
export function isOtherPage(candidate) {
  const { kind, outline, top } = candidate;
  if (listsOtherPages(candidate) || isLoneArticle(candidate)) return true;
  if (kind === "thread") return false;
  if (isFeed(candidate) || isReviews(candidate)) return true;
  if (breadcrumbsNameForum(outline, top)) return false;
  return isArticle(candidate) || !isConversation(candidate);
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T, index: number) => unknown} test
 */
function most(items, test) {
  return items.filter(test).length > items.length / 2;
}

/**
 * Each post's lines, with those just above it where its box holds only the text.
 * @param {Candidate} candidate
 * @returns {Line[][]}
 */
function linesOfPosts({ regions, outline, top }) {
  return regions.map(({ root, body }, index) => {
    const floor = regions[index - 1]?.root.end ?? top;
    return outline.lines.slice(Math.min(root.start, Math.max(body.start - REACH, floor)), root.end).filter((line) => !line.box.quoted);
  });
}

/**
 * Excerpts, or posts that each name the thread that they come from.
 * @param {Candidate} candidate
 */
function listsOtherPages(candidate) {
  const { regions, title, url, kind, outline } = candidate;
  if (kind !== "thread" && LISTING_TITLE.test(title)) return true;
  if (regions.length < 2) return false;
  const page = URL.parse(url);
  const leadsElsewhere = (/** @type {Line} */ { box }) => {
    const target = box.link && URL.parse(box.link.element.getAttribute("href") ?? "", page ?? undefined);
    return target && target.host === page?.host && target.pathname + target.search !== page.pathname + page.search && !isProfileLink(box.link);
  };
  const posts = linesOfPosts(candidate);
  if (most(posts, (lines) => lines.some((line) => READ_MORE.test(line.text) && leadsElsewhere(line)))) return true;
  const isTitle = (/** @type {Line} */ { text, date, author, box }) =>
    !date && !(author && text.length <= MAX_NAME) && !box.boilerplate && !text.endsWith(":") && / .+ |[\u3040-\u9fff]{6}/.test(text) && !ACTION_ADDRESS.test(box.link?.element.getAttribute("href") ?? "");
  // Further down a post's text, a link is the author's own.
  const inText = regions.map(({ body }) => new Set(outline.lines.slice(body.start + 2, body.end)));
  const titles = posts.map((lines, index) => {
    const links = lines.filter((line) => leadsElsewhere(line) && isTitle(line) && !inText[index].has(line));
    return new Set(links.map(({ text }) => letters(text.replace(/^\w{2,3}: |\d/g, ""))));
  });
  // A control, such as "Reply with quote", is the same in most posts, and so is a subject line.
  const uses = Map.groupBy(titles.flatMap((texts) => [...texts]), (text) => text);
  const isOwn = (/** @type {string} */ text) => (uses.get(text)?.length ?? 0) <= Math.ceil(posts.length / 2) && !letters(title).includes(text);
  const own = titles.flatMap((texts) => [...texts].find(isOwn) ?? []);
  if (own.length >= 0.75 * posts.length && new Set(own).size > (kind === "thread" ? 2 : 1)) return true;
  return kind !== "thread" && most(regions, ({ body }) => /(?:…|\.\.\.)\]?$/.test(outline.lines[body.end - 1]?.text ?? ""));
}

/**
 * One long text in sections, on a page that only its address makes a thread.
 * @param {Candidate} candidate
 */
function isLoneArticle({ regions, outline }) {
  const [{ body }] = regions;
  return regions.length === 1 && body.element.querySelectorAll("h2, h3").length > 1 && !outline.lines.some(({ text }) => REPLY_CONTROL.test(text));
}

/**
 * Entries that answer nobody: all by one author, newest first, or each under a heading of its own.
 * @param {Candidate} candidate
 */
function isFeed(candidate) {
  const { posts, opener, kind, title } = candidate;
  if (most(posts, (post) => post.position)) return false;
  const authors = new Set([opener, ...posts].flatMap((post) => post?.author ?? []));
  const [author] = authors;
  if (authors.size === 1 && posts.every((post) => post.author) && (kind === "unknown" || title.includes(author))) return true;
  const dates = posts.flatMap((post) => findDate(post.date ?? "")?.match(/^\d{4}-.*/) ?? []);
  if (!opener && dates.length > 2 && dates[0] > dates[1] && dates.every((date, index) => !index || date <= dates[index - 1])) return true;
  const isHeading = (/** @type {Line} */ { box, author: isName, date }, /** @type {number} */ index) =>
    !isName && !date && box.element.closest("h1, h2, h3, h4") && box.start <= candidate.regions[index].body.start + 2;
  const headings = linesOfPosts(candidate).map((lines, index) => lines.find((line) => !line.repeated && line.text !== posts[index].author && isHeading(line, index)));
  return headings.filter(Boolean).length > Math.max(1, 0.7 * posts.length);
}

/** @param {Candidate} candidate */
function isReviews(candidate) {
  const { regions, outline, kind } = candidate;
  if (kind === "unknown" && outline.lines.some(({ text }) => SHOP.test(text))) return true;
  const isNamed = most(regions, ({ root, body }) => REVIEW_NAMES.test(`${root.names} ${body.names} ${root.parent?.names}`));
  const isRated = (/** @type {Region} */ { root }) => /[★⭐]{3}|★☆/u.test(root.element.textContent ?? "") || root.element.querySelector("[itemprop=ratingValue], [aria-label*='out of 5']");
  return isNamed || (kind === "unknown" && most(regions, isRated)) || most(linesOfPosts(candidate), (lines) => lines.some(({ text }) => text.length < 60 && REVIEW.test(text)));
}

/**
 * A text with its readers' comments under it.
 * @param {Candidate} candidate
 */
function isArticle(candidate) {
  const { kind, regions, opener, outline, top } = candidate;
  const [first, second] = regions;
  if (first.root.element.ownerDocument.querySelector(BLOG_MARKUP)) return true;
  const isLong = (/** @type {number} */ end) => outline.total("prose", top, end) > MAX_PREAMBLE;
  const headsComments = (/** @type {number} */ end) => outline.lines.slice(top, end).some(({ text }) => COMMENTS_HEADING.test(text));
  const inSections = (opener?.body ?? first.body.element).querySelectorAll("h2, h3").length > 1;
  if (isLong(first.root.start) && (kind === "unknown" || inSections || headsComments(first.root.start))) return true;
  // The article may share its class names with the comments.
  if (second && inSections && isLong(first.body.end) && headsComments(second.body.start)) return true;
  return kind === "unknown" && !someoneReturns(candidate) && (inSections || (!opener && headsComments(first.root.start)));
}

/** @param {Candidate} candidate */
function someoneReturns({ opener, posts }) {
  const authors = [opener, ...posts].flatMap((post) => post?.author ?? []);
  return new Set(authors).size < authors.length;
}

/**
 * Posts are dated or signed. Where nothing calls the page a forum they must be both, and by members or by people who reply.
 * @param {Candidate} candidate
 */
function isConversation(candidate) {
  const { kind, posts } = candidate;
  const lines = linesOfPosts(candidate);
  const signed = most(posts, (post) => post.author);
  const dated = most(lines, (own, index) => posts[index].date || own.some((line) => line.date));
  const byMembers = most(lines, (own) => own.some(({ box, text }) => isProfileLink(box.link) || REPLY_CONTROL.test(text)));
  if (kind === "forum") return dated || (signed && (byMembers || someoneReturns(candidate)));
  return signed && dated && (byMembers || someoneReturns(candidate) || most(posts, (post) => post.position ?? post.author_posts));
}
