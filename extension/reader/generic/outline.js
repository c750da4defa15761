/**
 * One walk over the page gives its outline: the lines of text in order, and for each element the range of
 * lines it covers. Running totals then answer "how much prose, how many dates" for any range at once.
 */

import { isElement, OURS, words } from "../dom.js";
import { isProfileAddress } from "../profile.js";
import { namesQuote } from "../quotes.js";
import { looksLikeDate, NAMES } from "./signals.js";

/** @import {Steps} from "../types.js" */

/**
 * @typedef {object} Box
 * @property {Element} element
 * @property {string} tag
 * @property {string} names Its class, id and the like, as lower-case words.
 * @property {string} slot Equal for elements that play the same part in different posts.
 * @property {Box | null} parent
 * @property {Box[]} children
 * @property {number} depth
 * @property {number} start Its first line.
 * @property {number} end The line after its last.
 * @property {Box | null} link The link that it is or lies in.
 * @property {boolean} quoted
 * @property {boolean} boilerplate In a signature, a control or another part of the site's template.
 */

/**
 * @typedef {object} Line
 * @property {string} text
 * @property {Box} box
 * @property {boolean} date
 * @property {boolean} author
 * @property {boolean} repeated The same words stand in the same place elsewhere on the page.
 */

/** @typedef {"prose" | "dates" | "authors" | "template" | "headlines" | "letters" | "linked"} Measure */

/**
 * @typedef {object} Outline
 * @property {Box[]} boxes In the page's order.
 * @property {Line[]} lines
 * @property {(measure: Measure, start: number, end: number) => number} total
 */

const SKIPPED = new Set("script style template svg select textarea iframe object br hr img input meta link wbr".split(" "));
const CONTROLS = new Set(["button", "nav", "label", "dialog"]);
const CODE = new Set(["pre", "code"]);
const MAX_LABEL = 60;
const MAX_NAME = 40;
const STEP = 200;

/**
 * @param {Document} document
 * @param {string} url
 * @param {Element[]} drafts
 * @param {string} [ignore] Selects more to pass over.
 * @returns {Steps<Outline>}
 */
export function* outlinePage(document, url, drafts, ignore) {
  const passedOver = new Set([...drafts, ...document.querySelectorAll(ignore ? `${OURS}, ${ignore}` : OURS)]);
  // A <noscript> is either the whole thread, for crawlers, or a second copy of what scripts drew.
  const paragraphs = document.getElementsByTagName("p").length;
  for (const noscript of document.querySelectorAll("noscript")) {
    if (!noscript.firstElementChild || noscript.getElementsByTagName("p").length < paragraphs * 0.51) passedOver.add(noscript);
  }
  return yield* outlineElement(document.body, url, passedOver);
}

/**
 * @param {Element} top
 * @param {string} url
 * @param {Set<Element>} passedOver
 * @returns {Steps<Outline>}
 */
export function* outlineElement(top, url, passedOver) {
  /** @type {Line[]} */
  const lines = [];
  /** @type {Box | null} */
  let box = makeBox(top, null, 0);
  const boxes = [box];
  /** @type {Node | null} */
  let node = passedOver.has(top) ? null : top.firstChild;
  while (box) {
    if (!node) {
      box.end = lines.length;
      node = box.element.nextSibling;
      box = box.parent;
    } else if (isElement(node) && !SKIPPED.has(node.localName) && !passedOver.has(node) && !isHidden(node)) {
      box = makeBox(node, box, lines.length);
      if (boxes.push(box) % STEP === 0) yield;
      // A script fills in some dates later.
      if (!node.firstChild && (node.hasAttribute("datetime") || NAMES.date.test(box.names))) lines.push(makeLine("", box));
      node = node.firstChild;
    } else {
      const text = node.nodeType === Node.TEXT_NODE ? node.nodeValue?.trim() : "";
      if (text && /[\p{L}\p{N}]/u.test(text)) lines.push(makeLine(text.replace(/\s+/g, " "), box));
      node = node.nextSibling;
    }
  }
  yield* markRepeats(lines);
  return { boxes, lines, total: yield* runningTotals(lines, url, top.ownerDocument.title) };
}

/**
 * Menus and editors wait in hidden elements. A large one is a page that a script will reveal, and
 * "until-found" is how spam is folded.
 * @param {Element} element
 */
function isHidden(element) {
  const hidden = element.getAttribute("hidden");
  if ((hidden === null || hidden === "until-found") && !/display: ?none/.test(element.getAttribute("style") ?? "")) return false;
  return element.getElementsByTagName("*").length < 200;
}

/**
 * @param {Element} element
 * @param {Box | null} parent
 * @param {number} start
 * @returns {Box}
 */
function makeBox(element, parent, start) {
  const tag = element.localName;
  const classes = element.getAttribute("class") ?? "";
  const names = element.hasAttributes() ? words(`${classes} ${element.getAttribute("id") ?? ""} ${element.getAttribute("itemprop") ?? ""}`).trim() : "";
  // A wrapper's many state classes, such as "has-signature" or "cookies-on", say nothing of its content.
  const hints = parent && names.length < 50 && !/\b(has|with|no|show)\b/.test(names) ? names : "";
  const isQuote = tag === "blockquote" ? !NAMES.body.test(names) : hints !== "" && namesQuote(classes);
  /** @type {Box} */
  const box = {
    element,
    tag,
    names,
    slot: `${tag}.${/[^\s\d]+/.exec(classes)?.[0] ?? ""}`,
    parent,
    children: [],
    depth: parent ? parent.depth + 1 : 0,
    start,
    end: start,
    link: parent?.link ?? null,
    quoted: Boolean(parent?.quoted) || isQuote || CODE.has(tag),
    boilerplate: Boolean(parent?.boilerplate) || CONTROLS.has(tag) || isBoilerplate(element, hints),
  };
  if (tag === "a" && element.hasAttribute("href")) box.link = box;
  parent?.children.push(box);
  return box;
}

/**
 * Size tells the thing itself from a wrapper that is named after it. Only a consent dialog may be large.
 * @param {Element} element
 * @param {string} hints
 */
function isBoilerplate(element, hints) {
  if (NAMES.consent.test(hints)) return !element.querySelector("main, article, h1") && element.getElementsByTagName("*").length < 1000;
  return (NAMES.signature.test(hints) || NAMES.boilerplate.test(hints)) && element.getElementsByTagName("*").length < 100;
}

/**
 * @param {string} text
 * @param {Box} box
 * @returns {Line}
 */
function makeLine(text, box) {
  const short = !box.quoted && text.length <= MAX_NAME;
  const date =
    !box.quoted &&
    (looksLikeDate(text) || (short && (box.element.hasAttribute("datetime") || (NAMES.date.test(box.names) && /\d|^$/.test(text)))));
  return { text, box, date, author: short && !date && !text.startsWith("@") && namesAuthor(box), repeated: false };
}

/** @param {Box} box */
function namesAuthor(box) {
  return isProfileLink(box.link) || NAMES.author.test(namesAround(box));
}

/**
 * The names of a box and of the wrappers that start with it.
 * @param {Box} box
 */
export function namesAround(box) {
  const wrappers = [box.parent, box.parent?.parent, box.parent?.parent?.parent].filter((wrapper) => wrapper && wrapper.start >= box.start - 1);
  return [box, ...wrappers].map((near) => near?.names).join(" ");
}

/** @param {Box | null} link */
export function isProfileLink(link) {
  return link !== null && isProfileAddress(link.element.getAttribute("href"));
}

/**
 * Where a box stands, closely enough to tell a post's parts from each other.
 * @param {Box} box
 */
export function placeOf(box) {
  return `${box.parent?.slot}>${box.slot}`;
}

/**
 * @param {Line[]} lines
 * @returns {Steps<void>}
 */
function* markRepeats(lines) {
  /** @type {Map<string, Line>} */
  const seen = new Map();
  for (const [index, line] of lines.entries()) {
    if (index % STEP === 0) yield;
    if (line.box.quoted) continue;
    const key = placeOf(line.box) + line.text.slice(0, 200).replace(/\d[\d,.]*/g, "0");
    const first = seen.get(key);
    if (first) first.repeated = line.repeated = true;
    else seen.set(key, line);
  }
}

/**
 * @param {Line[]} lines
 * @param {string} url
 * @param {string} windowTitle
 * @returns {Steps<Outline["total"]>}
 */
function* runningTotals(lines, url, windowTitle) {
  const column = () => new Float64Array(lines.length + 1);
  const sums = { prose: column(), dates: column(), authors: column(), template: column(), headlines: column(), letters: column(), linked: column() };
  const here = URL.parse(url);
  for (const [index, line] of lines.entries()) {
    if (index % STEP === 0) yield;
    const template = line.box.boilerplate || (line.repeated && line.text.length <= MAX_LABEL);
    sums.prose[index + 1] = sums.prose[index] + (template ? 0 : proseIn(line));
    sums.dates[index + 1] = sums.dates[index] + Number(line.date);
    sums.authors[index + 1] = sums.authors[index] + Number(line.author);
    sums.template[index + 1] = sums.template[index] + Number(template);
    sums.headlines[index + 1] = sums.headlines[index] + Number(isHeadline(line, here, windowTitle));
    sums.letters[index + 1] = sums.letters[index] + line.text.length;
    sums.linked[index + 1] = sums.linked[index] + (line.box.link ? line.text.length : 0);
  }
  return (measure, start, end) => sums[measure][Math.min(end, lines.length)] - sums[measure][Math.max(start, 0)];
}

/**
 * How much a line looks like something that a person wrote, in letters.
 * @param {Line} line
 */
function proseIn({ text, box, date, author, repeated }) {
  if (date || author || !/\p{L}/u.test(text)) return 0;
  // A Chinese or Japanese character says about as much as a short word.
  const length = text.length * (/[\u3040-\u9fff]/.test(text) ? 2.5 : 1);
  // Short lines are mostly the entries of a profile.
  return length * (length < 25 ? 0.6 : 1) * (box.link ? 0.2 : 1) * (repeated ? 0.3 : 1);
}

/**
 * A link that stands alone and names another page, as each row of a listing has.
 * @param {Line} line
 * @param {URL | null} here
 * @param {string} windowTitle
 */
function isHeadline({ text, box, date, repeated }, here, windowTitle) {
  const { link } = box;
  if (!link || date || repeated || box.quoted || box.boilerplate || isProfileLink(link) || /^(https?:|www\.)/.test(text)) return false;
  // One or two words are more likely an author's name.
  if (/[\u3040-\u9fff]/.test(text) ? text.length < 6 : text.length < 14 || !/ .+ /.test(text)) return false;
  if (windowTitle.includes(text.replace(/^\w{2,3}: /, ""))) return false;
  const inHeading = [box, link.parent, link.parent?.parent].some((near) => near && /^h\d$/.test(near.tag));
  const startsItsBlock = link.parent?.start === link.start;
  if (!inHeading && !startsItsBlock) return false;
  const target = URL.parse(link.element.getAttribute("href") ?? "", here ?? "https://base.invalid");
  return target !== null && !(target.hash && target.pathname === here?.pathname) && (inHeading || target.host === here?.host);
}
