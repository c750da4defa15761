// What marked posts say of others: which post a mark is on, and which posts are like it.

/** @import { Learned } from "../overlay/overrule.js" */
/** @import { Post, Thread } from "../types.js" */

// Shorter texts, such as "Thanks, that worked", are alike by chance.
const FEWEST_WORDS = 8;
const OVERLAP = { edited: 0.5, copied: 0.7 };
const PHONE_DIGITS = { fewest: 9, most: 15 };
const ADDRESS = /\b(?:https?:\/\/|www\.)[^\s<>"]+|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/gi;
const NOT_A_PHONE = /\b\d{4}[-./]\d\d[-./]\d\d\b|\b\d\d[-./]\d\d[-./]\d{4}\b|\b\d{1,3}(?:\.\d{1,3}){3}\b/g;
const PHONE = /(?<![\w.])\d(?:[ ().\u2010-\u2015-]{0,3}\d)+/g;
// These scripts have no spaces, so each character counts as a word.
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]`;
const WORD = new RegExp(String.raw`${UNSPACED}|[[\p{L}\p{M}]--${UNSPACED}]+`, "gv");
const TRACKING = /^(utm_|fbclid$|gclid$)/;
const NOBODY = /^\W*(deleted( user)?|removed|anonymous( user)?|guest|ghost|unknown)?\W*$/i;
const STAFF = /\b(moderator|mod|admin|administrator|staff)\b/i;

/**
 * @typedef {object} Mark
 * @property {string} key
 * @property {string} host
 * @property {string | null} title The thread's.
 * @property {Post} post As it was when marked.
 * @property {boolean} spam
 */

/** @typedef {{words: string[], pairs: Set<string>, links: string[], phones: string[]}} Traits */

/** @type {WeakMap<Post, Traits>} */
const knownTraits = new WeakMap();

/**
 * The marks that are on each of a thread's posts. An id may be a mere position, or change with the text,
 * so the words must agree too. Digits do not count, since posts hold counters.
 * @param {Mark[]} marks
 * @param {Thread} thread
 * @param {string} host
 * @returns {Map<string, Mark[]>} By post id.
 */
export function marksByPost(marks, thread, host) {
  const posts = new Map([thread.question, ...thread.answers].map((post) => [post.id, post]));
  /** @type {Map<string, Mark[]>} */
  const found = new Map();
  for (const mark of marks.filter((mark) => mark.host === host)) {
    const sameThread = mark.title === (thread.title ?? null);
    /** @param {Post} post */
    const sameAuthor = (post) => (post.author ?? null) === (mark.post.author ?? null);
    /** @param {Post} post */
    const likeness = (post) => overlap(traitsOf(post, host), traitsOf(mark.post, host));
    let post = posts.get(mark.post.id);
    if (!post || !(sameAuthor(post) ? likeness(post) >= OVERLAP.edited : sameThread && likeness(post) === 1)) {
      const isDistinctive = sameThread && traitsOf(mark.post, host).words.length >= FEWEST_WORDS;
      post = isDistinctive
        ? [...posts.values()].find((other) => sameAuthor(other) && likeness(other) === 1)
        : undefined;
    }
    if (post) found.set(post.id, [...(found.get(post.id) ?? []), mark]);
  }
  return found;
}

/**
 * "Spam" folds like posts on every site. "Not spam" spares its author and links on that site, and wins.
 * @param {Mark[]} marks
 * @param {Thread} thread
 * @param {string} host
 * @returns {Map<string, Learned>} By post id.
 */
export function learnFrom(marks, thread, host) {
  /** @type {Map<string, Learned>} */
  const learned = new Map();
  const spam = marks.filter((mark) => mark.spam);
  const honest = marks.filter((mark) => !mark.spam && mark.host === host);
  if (!spam.length && !honest.length) return learned;

  const trustedAuthors = new Set(honest.map(({ post }) => post.author).filter((name) => name && !NOBODY.test(name)));
  const trusted = new Set(honest.flatMap(({ post }) => contactsOf(traitsOf(post, host))));
  // What the question itself names is the thread's subject.
  const subject = new Set(contactsOf(traitsOf(thread.question, host)));
  const advertised = new Set(spam.flatMap((mark) => contactsOf(traitsOf(mark.post, mark.host))));
  /** @param {string} contact */
  const isAdvertised = (contact) => advertised.has(contact) && !trusted.has(contact) && !subject.has(contact);
  const copiesOf = copyFinder(spam);

  for (const post of thread.answers) {
    const traits = traitsOf(post, host);
    const contacts = contactsOf(traits);
    if (trustedAuthors.has(post.author) || (contacts.length && contacts.every((contact) => trusted.has(contact)))) {
      learned.set(post.id, { spam: false, reason: "" });
      continue;
    }
    if (post.accepted || STAFF.test(post.role ?? "") || (post.author && post.author === thread.question.author))
      continue;
    // Spammers copy an honest post and add their link. The original has none.
    /** @param {Mark} mark */
    const wasCopiedBy = (mark) =>
      !contacts.length && post.author !== mark.post.author && contactsOf(traitsOf(mark.post, mark.host)).length > 0;
    const shared =
      (traits.links.some(isAdvertised) && "Has the same link as") ||
      (traits.phones.some(isAdvertised) && "Has the same number as") ||
      (copiesOf(traits).some((mark) => !wasCopiedBy(mark)) && "Says nearly the same as");
    if (shared) learned.set(post.id, { spam: true, reason: `${shared} a post that you marked as spam` });
  }
  return learned;
}

/**
 * Gives the marked posts with nearly the same text, without comparing every post with every mark.
 * @param {Mark[]} marks
 */
function copyFinder(marks) {
  const entries = marks.flatMap((mark) => {
    const { words, pairs } = traitsOf(mark.post, mark.host);
    return words.length < FEWEST_WORDS ? [] : [...pairs].map((pair) => ({ pair, mark }));
  });
  const byPair = Map.groupBy(entries, ({ pair }) => pair);
  return (/** @type {Traits} */ { pairs }) => {
    const shared = Map.groupBy(
      [...pairs].flatMap((pair) => byPair.get(pair) ?? []),
      ({ mark }) => mark,
    );
    return [...shared].flatMap(([mark, { length }]) =>
      length >= OVERLAP.copied * Math.max(pairs.size, traitsOf(mark.post, mark.host).pairs.size) ? [mark] : [],
    );
  };
}

/**
 * The share of the longer text's word pairs that the other has too. It is 1 only for the same words.
 * @param {Traits} a
 * @param {Traits} b
 */
function overlap(a, b) {
  if (a.words.join(" ") === b.words.join(" ")) return 1;
  return a.pairs.intersection(b.pairs).size / (Math.max(a.pairs.size, b.pairs.size) + 1);
}

/** @param {Traits} traits */
function contactsOf({ links, phones }) {
  return [...links, ...phones];
}

/**
 * @param {Post} post
 * @param {string} host The site it was posted on, whose own links tell nothing.
 * @returns {Traits}
 */
function traitsOf(post, host) {
  let traits = knownTraits.get(post);
  if (traits) return traits;
  const { prose, code, targets } =
    post.html == null ? { prose: post.text ?? "", code: "", targets: [] } : ownWords(post.html);
  const plain = prose.normalize("NFKC").replace(/\p{Cf}/gu, "");
  const text = plain.replace(ADDRESS, " ");
  const words = `${text} ${code}`.toLowerCase().match(WORD) ?? [];
  const numbers = (text.replace(NOT_A_PHONE, "x").match(PHONE) ?? []).map((number) => number.replace(/\D/g, ""));
  traits = {
    words,
    pairs: new Set(words.slice(1).map((word, index) => `${words[index]} ${word}`)),
    links: [...targets, ...(plain.match(ADDRESS) ?? [])].flatMap((address) => linkName(address, host) ?? []),
    // The last digits are the same with and without a country's code.
    phones: numbers
      .filter(({ length }) => length >= PHONE_DIGITS.fewest && length <= PHONE_DIGITS.most)
      .map((digits) => digits.slice(-PHONE_DIGITS.fewest)),
  };
  knownTraits.set(post, traits);
  return traits;
}

/**
 * A post without its quotations: someone who quotes spam has not written it. The readers write plain HTML,
 * and a site's content policy may forbid the browser's parser.
 * @param {string} html
 */
function ownWords(html) {
  const own = { prose: "", code: "", targets: /** @type {string[]} */ ([]) };
  const depth = { blockquote: 0, code: 0 };
  for (const [piece, closes, tag] of html.matchAll(/<(\/?)(\w+)[^<>]*>|[^<]+/g)) {
    if (tag === "blockquote" || tag === "code") depth[tag] += closes ? -1 : 1;
    if (depth.blockquote > 0) continue;
    const text = piece.replaceAll("&amp;", "&").replace(/&(lt|gt|quot|nbsp);/g, " ");
    if (!tag) own[depth.code > 0 ? "code" : "prose"] += text;
    else if (!/^(b|strong|i|em|u|s|span)$/.test(tag)) own.prose += " ";
    if (tag === "a") own.targets.push(...(/href="([^"]+)"/.exec(text)?.slice(1) ?? []));
  }
  return own;
}

/**
 * An address without what varies between copies of one link. Null for a link within the forum.
 * @param {string} address
 * @param {string} host
 */
function linkName(address, host) {
  const bare = address.replace(/^mailto:/i, "").replace(/[.,;:!?)]+$/, "");
  if (/^[^/]+@/.test(bare)) return bare.toLowerCase();
  const url = URL.parse(bare.replace(/^www\./i, "https://www."));
  const site = url?.host.replace(/^www\./, "");
  if (!url || !site || site === host.replace(/^www\./, "")) return null;
  const query = url.search
    .slice(1)
    .split("&")
    .filter((pair) => !TRACKING.test(pair.split("=")[0]));
  return `${site}${url.pathname.replace(/\/$/, "")}?${query.join("&")}`;
}
