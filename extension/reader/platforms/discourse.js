import { find, textOf } from "../dom.js";
import { outerQuotes } from "../quotes.js";

/** @import {Layout} from "../types.js" */
/** @typedef {{id: number, post_number: number, reply_to_post_number: number | null}} PreloadedPost */

const NESTED_POSTS = "article.nested-view__op-article, article.nested-post__article";

/** @type {WeakMap<Element, PreloadedPost[]>} */
const preloaded = new WeakMap();

/**
 * The first posts of the topic that the tab opened on, which the page carries as JSON.
 * @param {Document} document
 */
function preloadedPosts(document) {
  const element = document.getElementById("data-preloaded");
  if (element && !preloaded.has(element)) {
    try {
      const data = JSON.parse(element.getAttribute("data-preloaded") ?? element.textContent ?? "");
      const topic = Object.keys(data).find((key) => /^topic_\d+$/.test(key)) ?? "";
      preloaded.set(element, [...JSON.parse(data[topic]).post_stream.posts].filter(Boolean));
    } catch {
      // The tab opened on a page that is no topic.
      preloaded.set(element, []);
    }
  }
  return (element && preloaded.get(element)) ?? [];
}

/**
 * The id of the post replied to, from the page's data or else from a quotation of this topic.
 * @param {Element} post
 */
function repliedTo(post) {
  const { ownerDocument } = post;
  const postId = post.getAttribute("data-post-id");
  const data = preloadedPosts(ownerDocument).find(({ id, post_number }) => (postId ? `${id}` === postId : `post_${post_number}` === post.id));
  const body = post.querySelector(".cooked, div.post");
  // A quotation of another topic is headed by a link to that topic.
  const quotes = (body ? outerQuotes(body) : []).filter((quote) => !quote.querySelector(":scope > .title a[href*='/t/']:not(.back, .quote-controls *)"));
  const quoted = new Set(quotes.flatMap((quote) => quote.getAttribute("data-post") ?? []));
  const number = data?.reply_to_post_number ?? (quoted.size === 1 ? [...quoted][0] : null);
  return number ? `post_${number}` : null;
}

/**
 * The tab above a reply names only an author, which settles it where that author has one earlier post.
 * @param {Element} post
 */
function namedInTab(post) {
  const tab = post.querySelector(".reply-to-tab");
  if (!tab) return null;
  const posts = [...post.ownerDocument.querySelectorAll(".topic-post article[data-post-id]")];
  const isNamed = (/** @type {Element} */ link) => link.getAttribute("data-user-card") === textOf(tab);
  const named = posts.slice(0, posts.indexOf(post)).filter((earlier) => find(earlier, ".names a[data-user-card]", isNamed));
  return named.length === 1 ? named[0].id : null;
}

/** @satisfies {Partial<Layout>} */
const APP = {
  body: ".cooked",
  drop: ".accepted-answer, .d-solved-answers, .lightbox-wrapper .meta, .badge.clicks, .codeblock-button-wrapper, .cooked-selection-barrier",
  ignore: ".embedded-posts, .topic-map, .small-action, .more-topics__container, #suggested-topics",
  author: [".names a[data-user-card]@data-user-card", ".names .username"],
  date: [".post-date .relative-date@data-time", ".relative-date@data-time", ".relative-date@title"],
  score: ".like-count, .reactions-counter, .post-voting-post-toggle-voters",
  accepted: ".accepted-text, .post-action-menu__solved-accepted",
  role: [(post) => post.querySelector(".names .moderator") && "moderator", ".user-title"],
  comments: {
    list: ".post-voting-comments",
    layout: {
      items: ".post-voting-comments__comment",
      body: ".post-voting-comments__comment-cooked",
      author: ["[data-user-card]@data-user-card", ".post-voting-comments__username"],
      date: ".relative-date@data-time",
      score: ".post-voting-comments__vote-count",
    },
  },
};

/** @type {Layout[]} */
export default [
  {
    ...APP,
    name: "discourse",
    marker: ".topic-post article[data-post-id]",
    title: ["#topic-title .fancy-title", "#topic-title h1"],
    posts: ".topic-post article[data-post-id]",
    position: "@id",
    parentId: [repliedTo, namedInTab],
  },
  {
    ...APP,
    name: "discourse-nested",
    marker: NESTED_POSTS,
    title: [".nested-view .fancy-title", ".nested-view h1"],
    posts: NESTED_POSTS,
    opener: ".nested-view__op-article",
    tree: true,
    branch: ".nested-post",
    // The same ids as in the flat view.
    id: (post) => post.getAttribute("data-post-number")?.replace(/^/, "post_"),
  },
  {
    name: "discourse-crawler",
    marker: ".crawler-post",
    title: ["#topic-title h1", "#main-outlet h1"],
    posts: ".crawler-post:has(.creator)",
    position: ["[itemprop=position]@content", "[itemprop=position]", "@id"],
    body: "div.post",
    drop: ".lightbox-wrapper .meta",
    ignore: "#related-topics, .topic-list, .crawler-linkback-list",
    author: ".creator [itemprop=name], .creator [itemprop=author]",
    date: ["time.post-time@datetime", "[itemprop=datePublished]@content"],
    score: ["[content$=LikeAction] ~ [itemprop=userInteractionCount]@content", ".post-likes"],
    accepted: "[itemprop=acceptedAnswer]",
    parentId: repliedTo,
    comments: APP.comments,
  },
];
