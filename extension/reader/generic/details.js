/** Finds each post's author, date and figures: the lines that fill the same place in post after post. */

import { findDate, hasTime } from "../dates.js";
import { parseCount } from "../numbers.js";
import { labelText, postCountIn, reputationIn } from "../profile.js";
import { linksToItsName } from "./labels.js";
import { isProfileLink, namesAround, placeOf } from "./outline.js";
import { NAMES } from "./signals.js";

/** @import {FoundPost, Steps} from "../types.js" */
/** @import {Box, Line, Outline} from "./outline.js" */

/** @typedef {{root: Box, body: Box}} Region A post's container and its text. */
/** @typedef {Map<number, number>} Slot For each post that fills it, the number of the line. */

const OTHER_DATE =
  /join|regist|since|member|edit|updat|modif|last|seit|dabei|anmeld|bearbeit|geändert|inscri|iscri|ingreso|регистрац|注册|编辑|登録/i;
const DATE_ATTRIBUTE = /date|time|title|label|tip|^ts$/;
const BY = /^(?:(?:posted|written|asked|answered|submitted) )?(?:by|von|par|por|door|da|от)\b:? ?/i;
const AUTHOR_LABEL = /^(?:sender|from|author|name|user(?: ?name)?|poster|autor|auteur|absender):?$/i;
const REACH = 30;

/**
 * @param {Region[]} regions Posts that share a template, in the page's order.
 * @param {Outline} outline
 * @param {Set<Line>} [labels] Lines that name no author, however much they look it.
 * @returns {Steps<(FoundPost & {position?: number})[]>}
 */
export function* readDetails(regions, outline, labels = new Set()) {
  const { lines } = outline;
  const slots = yield* findSlots(regions, outline);

  /**
   * The values of the slot that rates highest.
   * @template T
   * @param {(line: Line, index: number) => number} rateLine
   * @param {(line: Line) => T} read
   * @param {number} [minimum] The least mean rating that counts.
   * @param {number} [sure] The rating at which a line serves for a post that lacks the slot, as a moderator's may.
   * @returns {Steps<(T | undefined)[]>}
   */
  function* best(rateLine, read, minimum = 0, sure = Infinity) {
    /** @type {Map<number, {own: number, index: number}>} */
    const surest = new Map();
    let [winner, top] = [new Map(), minimum * regions.length];
    for (const slot of slots) {
      yield;
      let rating = 0;
      for (const [post, index] of slot) {
        const own = rateLine(lines[index], index);
        rating += own;
        if (own >= sure && own > (surest.get(post)?.own ?? 0)) surest.set(post, { own, index });
      }
      // The same words in every post are more likely a label.
      if (new Set([...slot.values()].map((index) => lines[index].text)).size > 1) rating *= 1.3;
      if (rating > top) [winner, top] = [slot, rating];
    }
    return regions.map((_, post) => {
      const index = winner.get(post) ?? surest.get(post)?.index;
      return index === undefined ? undefined : read(lines[index]);
    });
  }

  const dates = yield* best((line, index) => rateDate(line, lines[index - 1]), dateOf, 0, 2);
  const authors = yield* best((line, index) => (labels.has(line) ? 0 : rateAuthor(line, lines[index - 1])), authorOf, 0.4, 1.5);
  const scores = yield* best(rateScore, (line) => parseCount(line.text));
  const roles = yield* best((line) => Number(NAMES.role.test(line.box.names) && !/^\d/.test(line.text)), (line) => line.text);
  const positions = yield* best((line) => Number(/^# ?\d+$/.test(line.text)), (line) => parseCount(line.text), 0.6);
  const marked = regions.map(({ root }) => NAMES.accepted.test(root.names));
  const marksFew = marked.filter(Boolean).length < regions.length / 2;

  const posts = [];
  for (const [index, { root, body }] of regions.entries()) {
    yield;
    const panel = root === body ? "" : labelText(root.element, new Set([body.element]));
    posts.push({
      root: root.element,
      body: body.element,
      id: idOf(root, body),
      author: authors[index],
      date: dates[index],
      score: scores[index],
      accepted: (marksFew && marked[index]) || undefined,
      reputation: parseCount(reputationIn(panel) ?? ""),
      author_posts: parseCount(postCountIn(panel) ?? ""),
      role: roles[index],
      position: positions[index],
    });
  }
  return posts;
}

/**
 * @param {Region[]} regions
 * @param {Outline} outline
 * @returns {Steps<Slot[]>}
 */
function* findSlots(regions, { lines, total }) {
  const first = regions[0];
  const last = regions[regions.length - 1];
  // Where each post is several rows of one table, its details lie outside its root.
  const spills = regions.length > 1 && regions.some(({ root }) => !total("dates", root.start, root.end));
  const reach = spills ? Math.min(REACH, regions[1].root.start - first.root.end) : 0;
  // Where the details are among the text, a body is all there is to search.
  const bare = regions.filter(({ body }) => total("dates", body.start, body.end)).length > 0.7 * regions.length;
  /** @type {Map<string, Slot>} */
  const slots = new Map();
  /** @type {Map<string, boolean>} */
  const leads = new Map();
  let next = 0;
  for (let index = Math.max(first.root.start - reach, 0); index < Math.min(last.root.end + reach, lines.length); index++) {
    if (index % 200 === 0) yield;
    while (next < regions.length && regions[next].root.end <= index) next++;
    const { box, text } = lines[index];
    const region = regions[next];
    if (box.quoted || text.length > 120 || (!bare && region && region.body.start <= index && index < region.body.end)) continue;
    const place = `${placeOf(box.link ?? box)}${lines[index].date}`;
    if (!leads.has(place)) leads.set(place, next === 0 && index < first.body.start);
    const inRoot = region && region.root.start <= index;
    if (!inRoot && !spills) continue;
    const post = inRoot || leads.get(place) ? next : next - 1;
    if (post < 0 || post >= regions.length) continue;
    // Several lines of a post may share a place; each goes to the first slot that is free.
    for (let nth = 0; nth < 6; nth++) {
      const slot = slots.get(place + nth) ?? new Map();
      if (slot.has(post)) continue;
      slots.set(place + nth, slot.set(post, index));
      break;
    }
  }
  return [...slots.values()];
}

/**
 * @param {Line} line
 * @param {Line | undefined} before
 */
function rateDate(line, before) {
  if (!line.date) return 0;
  const label = `${before && before.text.length < 25 && !before.author && !before.date ? before.text : ""} ${line.text} ${line.box.names}`;
  if (OTHER_DATE.test(label) && !/\d:\d\d.*(edit|modif)/i.test(line.text)) return 0;
  const date = findDate(dateOf(line) ?? "");
  return 1 + Number(Boolean(date)) + Number(hasTime(date));
}

/**
 * The fullest date that a line or the elements around it give.
 * @param {Line} line
 */
function dateOf({ box, text }) {
  const near = [box, box.parent, box.parent?.parent].filter((around) => around && around.end - around.start <= 5);
  const candidates = [
    ...near.flatMap((around) => [...(around?.element.attributes ?? [])].filter(({ name }) => DATE_ATTRIBUTE.test(name)).map(({ value }) => value)),
    text,
    ...near.map((around) => (around ? labelText(around.element).replaceAll("\n", " ") : "")),
  ].filter((candidate) => candidate && !OTHER_DATE.test(candidate) && findDate(candidate));
  return candidates.find((candidate) => hasTime(findDate(candidate))) ?? candidates[0];
}

/**
 * @param {Line} line
 * @param {Line | undefined} before
 */
function rateAuthor(line, before) {
  const { text, box, date, author } = line;
  if (date || AUTHOR_LABEL.test(text) || text.length > 40 || text.length < 2 || /[:：]$|^[#\d\s,.]+k?$/.test(text)) return 0;
  const introduced = BY.test(text) ? text.replace(BY, "") !== "" : before !== undefined && (before.text.replace(BY, "") === "" || AUTHOR_LABEL.test(before.text));
  const emphasised = /^(b|strong|h\d)$/.test(box.tag) || box.link !== null;
  const named = /name|nick|author|pseudo/.test(namesAround(box));
  const isLabel = (box.boilerplate && (!isProfileLink(box.link) || /hidden|sr only/.test(box.names))) || NAMES.role.test(box.names) || /profile|posts|history|message|follow|reply|quote|report|^(re:|find$|pm$|op$|view )/i.test(text);
  const rating = Number(author) + 1.5 * Number(isProfileLink(box.link)) + Number(introduced) + Number(author && linksToItsName(line)) + (Number(emphasised) + Number(named)) / 2;
  return isLabel ? rating / 4 : rating;
}

/** @param {Line} line */
function authorOf({ text }) {
  return text.replace(BY, "") || undefined;
}

/** @param {Line} line */
function rateScore({ text, box }) {
  const names = `${box.names} ${box.parent?.names}`;
  return Number(/^[-−+]?\d[\d,.]*k?( \p{L}+)?$/u.test(text) && NAMES.score.test(names) && !NAMES.notScore.test(names));
}

/**
 * The page's own id for the post, which permalinks name.
 * @param {Box} root
 * @param {Box} body
 */
function idOf(root, body) {
  /** @type {string | undefined} */
  let id;
  for (let box = /** @type {Box | null} */ (body); box && box !== root.parent; box = box.parent) {
    const own = box.element.getAttribute("id");
    // Frameworks number their elements anew at each visit.
    if (own && /\d/.test(own) && !/^(ember|:r|_r_|radix|mui|yui|ctl\d)/.test(own)) id = own;
  }
  return id;
}
