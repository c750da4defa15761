/** Picks a thread's posts and comments from a page's schema.org items. */

import { precedes } from "../dom.js";
import { parseCount } from "../numbers.js";
import { isA, isItem, textProperty, valuesOf } from "./items.js";

/** @import {Item} from "./items.js" */

const POSTING = ["DiscussionForumPosting", "SocialMediaPosting"];
const OTHER_PAGE = ["Product", "FAQPage", "Recipe", "HowTo", "Article", "NewsArticle", "BlogPosting", "Service"];

/**
 * The item that opens the thread and those that reply.
 * @param {Item[]} items
 * @returns {Item[]} Empty for a page of FAQs, a listing, a profile or a product's questions.
 */
export function threadItems(items) {
  if (items.some((item) => isA(item, ["SearchResultsPage", "ProfilePage"]) && isPage(item, items))) return [];
  const faqs = new Set(items.filter((item) => isA(item, ["FAQPage"])).flatMap((item) => valuesOf(item, "mainEntity")));
  const questions = items.filter((item) => isA(item, ["Question"]) && !faqs.has(item));
  const onQaPage = items.some((item) => isA(item, ["QAPage"]));
  const isOtherPage = items.some((item) => isA(item, OTHER_PAGE));
  if (questions.length === 1 || (onQaPage && questions.length)) {
    const posts = withAnswers(questions[0], items, questions.length === 1 && !faqs.size);
    // Articles and shops mark up their own FAQs as questions. Those have no authors, or the site is the only one.
    const authors = new Set(posts.flatMap((item) => textProperty(item, "author", "creator") ?? []));
    if (onQaPage ? !isOtherPage || authors.size > Number(posts.length > 1) : !isOtherPage && authors.size) return posts;
  }
  const postings = items.filter((item) => isA(item, POSTING));
  if (!postings.some((item) => isA(item, ["DiscussionForumPosting"]) || item.properties.has("comment"))) return [];
  const headlines = new Set(postings.map((item) => textProperty(item, "headline", "name")?.replace(/^\w{2,3}: /, "")).filter(Boolean));
  if (headlines.size > 1) return [];
  const own = new Set(items.flatMap((item) => valuesOf(item, "comment")));
  return [postings[0], ...items.filter((item) => item !== postings[0] && (own.has(item) || isA(item, [...POSTING, "Comment", "Answer"])))];
}

/**
 * Whether an item describes the page itself, and is not a property of another, as an author's profile is.
 * @param {Item} item
 * @param {Item[]} items
 */
function isPage(item, items) {
  return !items.some(({ properties }) => [...properties].some(([name, values]) => name !== "@graph" && values.includes(item)));
}

/**
 * @param {Item} question
 * @param {Item[]} items
 * @param {boolean} isOnly Any answer on the page is to this question: microdata often leaves them outside its element.
 */
function withAnswers(question, items, isOnly) {
  const own = new Set(valuesOf(question, "acceptedAnswer", "suggestedAnswer"));
  const answers = items.filter((item) => own.has(item) || (isOnly && isA(item, ["Answer"])));
  // Some forums count their replies as answers, and list them as comments.
  const listsComments = !answers.length && parseCount(textProperty(question, "answerCount") ?? "");
  return [question, ...(listsComments ? valuesOf(question, "comment").filter(isItem) : answers)];
}

/**
 * @param {Item[]} posts A question and its answers.
 * @param {Item[]} items
 * @returns {Map<Item, Item>} For each comment, in the page's order, the post that it stands under.
 */
export function commentItems(posts, items) {
  /** @type {Map<Item | undefined, Item>} */
  const postOf = new Map(posts.map((post) => [post, post]));
  // A map's loop also visits what is added on the way, here the replies to comments.
  for (const [item, post] of postOf) {
    for (const comment of item ? valuesOf(item, "comment").filter(isItem) : []) if (!postOf.has(comment)) postOf.set(comment, post);
  }
  return new Map(
    items.flatMap((item) => {
      if (postOf.get(item) === item || !(postOf.has(item) || isA(item, ["Comment"]))) return [];
      const { element } = item;
      // In microdata the place decides: an answer's comments may lie beside its element, and so in the question's.
      const post = element
        ? posts.findLast((above) => above.element && precedes(above.element, element))
        : (postOf.get(item) ?? postOf.get(valuesOf(item, "parentItem").find(isItem)));
      return post ? [/** @type {const} */ ([item, post])] : [];
    }),
  );
}
