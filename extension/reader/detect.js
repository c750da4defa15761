/** A quick first look at a page. It imports nothing, so that the readers load only where they may be needed. */

const FORUM_ADDRESS =
  /forum|\bfor[ou]s?\b|phpbb|\bbbs\b|\bboards?\b|messageboard|communit|comunidad|discuss|diskussion|thread|viewtopic|showtopic|\btopics?\b|\bthema\b|\bsujet\b|\bquestions?\b|\bfragen?\b|\banswers?\b|\bqn?a\b|\bask\b|\btalk\b|\bcomments\b|\bissues\/\d|\bitem\?id|\/[tdq]\//i;
const THREAD_PATH =
  /thread|viewtopic|showtopic|\bitem\?id|\b(?:topics?|thema|discussions?|questions?|fragen?|comments|posts?|issues|[tdq])[/=,.-].*(?:\d|[-_]\w+[-_])/i;
const OTHER_PATH = /\/(?:blogs?|news|articles?|wiki|docs?|products?|shop|reviews?|recipes?)\/|\/20\d\d\/\d\d\//i;
const LISTING_PATH = /\/(?:tags?|tagged|members?|users?|u|activity|pulls?|commits?)(?:\/|\.php|\?|$)|(?:viewforum|forumdisplay|memberlist)\.php|[?&](?:query|keywords|search)=./i;
// Search results, a member's history and an editor with the thread under it, even where the address has a thread's words.
const NEVER_THREAD = [
  /(?<!\/t)[/?](?:search|suche|recherche|buscar|cerca|find-new|whats-new|find-threads|profile?)(?:[/?&]|\.(?:php|aspx?|html?)|$)/i,
  /\/(?:members?|users?|u|people|author)\/[^/?]+(?:\/[^/?]+)?\/(?:posts|comments|replies|answers|questions|topics|threads|discussions|content|recent-content|activity|history)(?:\/(?:page\W?)?\d{1,3})?\/?(?:\?|$)/i,
  /\/(?:member|posting|newreply|newthread|editpost)\.php|[?&;](?:action|do|mod)=(?:search2?|profile|recent|post|finduser|getnew|space)\b|\/threads\?id=[a-z]/i,
];
// No shop or magazine has such addresses, though many have "community", "topics" or "/t/" in theirs.
const ONE_THREAD = /viewtopic|show(?:thread|topic)|viewthread|[/?]threads?[/-]\S*\d/i;
const FORUM_TOPIC = /\bforums?\b.*[/?&](?:topics?|threads?|thema|discussions?|[td])[/=]/i;
const ID_OR_SLUG = /\d|[-_%][a-z]+[-_%]/i;

const THREAD_TYPE = /^(?:QAPage|DiscussionForumPosting)$/;
const OTHER_TYPE = /^(?:NewsArticle|BlogPosting|Recipe|Product|ProductGroup|Review|JobPosting|SearchResultsPage)$/;
// Forums also call their threads articles, and mark up their authors' profiles.
const LIKELY_OTHER_TYPE = /^(?:\w*Article|ProfilePage|CollectionPage|SoftwareSourceCode)$/;

// Whole class names only: the browser finds them several times faster than parts of names.
const POST_MARKUP = `.post, .comment, .message, .reply, .answer, .question, .topic-post, .js-post, .b-post, .cPost,
  .Message, .Post-body, .postcontent, .content-post, .post-listing, .js-discussion, .react-issue-body, .QuestionHeader,
  .puppeteer_test_question_main, .nova-legacy-v-activity-item`;

/**
 * False where a page surely holds no thread.
 * @param {Document} document
 * @param {string} [url]
 */
export function mayHoldThread(document, url = document.URL) {
  const kind = pageKind(document, url);
  if (kind === "thread") return true;
  // A platform's own reader is surer than a page's metadata.
  if (kind === "other") return FORUM_ADDRESS.test(url) && THREAD_PATH.test(pathOf(url));
  if (kind === "forum" && ID_OR_SLUG.test(pathOf(url))) return true;
  if (document.querySelector(POST_MARKUP)) return true;
  return /\d{3}/.test(pathOf(url)) && document.querySelector("time, [class*=post], [class*=comment]") !== null;
}

/**
 * What a page says about itself. "forum" is some page of a forum, and "other" an article, a shop or a listing.
 * @param {Document} document
 * @param {string} url
 * @returns {"thread" | "forum" | "unknown" | "other"}
 */
export function pageKind(document, url) {
  if (!document.body) return "other";
  const path = pathOf(url);
  // The last part of a path is often a title, which may hold any word.
  const site = `${URL.parse(url)?.host}${path.replace(/(?<![a-z])([a-z]+-){3,}[a-z]+/gi, "")}`;
  const isForum = FORUM_ADDRESS.test(site) || /\bforums?\b|论坛|форум/i.test(document.title);
  const namesThread = THREAD_PATH.test(path);
  if (isListingAddress(url) || (!namesThread && LISTING_PATH.test(path))) return "other";
  const inOtherSection = OTHER_PATH.test(path) && !/forum|thread|topic|question/i.test(site);
  if ((ONE_THREAD.test(site) || FORUM_TOPIC.test(site)) && namesThread && !inOtherSection) return "thread";

  const types = declaredTypes(document);
  if (types.some((type) => THREAD_TYPE.test(type))) return "thread";
  const isShop = document.head?.querySelector("meta[property='og:type'][content^=product]");
  if (inOtherSection || isShop || types.some((type) => OTHER_TYPE.test(type))) return "other";
  const mayBeBlog = document.head?.querySelector("link[href*='/wp-content/']") || types.some((type) => LIKELY_OTHER_TYPE.test(type));
  // A magazine has /topics/ and /questions/ too, but seldom numbers them.
  if (isForum) return namesThread && !mayBeBlog && /\d|forum|discuss|communit/i.test(site) ? "thread" : "forum";
  return mayBeBlog ? "other" : "unknown";
}

/**
 * Whether an address is that of a page that shows posts and is no thread.
 * @param {string} url
 */
export function isListingAddress(url) {
  const path = pathOf(url);
  return !ONE_THREAD.test(path) && NEVER_THREAD.some((pattern) => pattern.test(path));
}

/** @param {string} url */
function pathOf(url) {
  const address = URL.parse(url);
  return address ? (address.pathname + address.search).slice(0, 500) : "";
}

/**
 * The page's schema.org types.
 * @param {Document} document
 */
function declaredTypes(document) {
  return [...document.querySelectorAll("[itemtype], script[type='application/ld+json']")].flatMap((element) => {
    const address = element.getAttribute("itemtype");
    const matches = address ? address.matchAll(/(\w+)$/g) : (element.textContent ?? "").matchAll(/"@type"\s*:[\s[]*"(\w+)"/g);
    return [...matches].map((match) => match[1]);
  });
}
