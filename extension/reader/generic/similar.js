/** Groups the elements that a template may have repeated. */

/** @import {Steps} from "../types.js" */
/** @import {Box} from "./outline.js" */

const NEVER_A_BODY = new Set("a b i u em strong small sub sup code time h1 h2 h3 h4 h5 h6 th dt abbr cite bdi".split(" "));
const MAX_CLASSES = 5;

/** @param {Box} box */
export function mayBeBody(box) {
  return !NEVER_A_BODY.has(box.tag) && !box.boilerplate && !box.quoted && !box.link && box.parent !== null;
}

/**
 * Groups boxes in every way in which a template may repeat itself: by a class alone, which also finds
 * nested replies and an opening post set apart, and by class or position under similar ancestors.
 * @param {Box[]} boxes
 * @returns {Steps<Iterable<Box[]>>}
 */
export function* similarBoxes(boxes) {
  /** @type {Map<string, Box[]>} */
  const groups = new Map();
  /** @type {Map<string, number>} */
  const numbers = new Map();
  const numberOf = (/** @type {string} */ key) => numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
  /** @type {Map<Box | null, {path: number, route: number, seen: Map<string, number>}>} */
  const contexts = new Map([[null, { path: -1, route: -1, seen: new Map() }]]);

  for (const [index, box] of boxes.entries()) {
    if (index % 200 === 0) yield;
    const above = contexts.get(box.parent);
    if (!above || box.boilerplate || box.quoted || box.link) continue;
    const nth = above.seen.get(box.slot) ?? 0;
    above.seen.set(box.slot, nth + 1);
    const labels = labelsOf(box);
    // `path` is the tags down from the top, and `route` the way down from the nearest labelled box.
    const path = numberOf(`${above.path}/${box.tag}`);
    const route = numberOf(labels.length ? labels[0] : `${above.route}>${box.tag}${nth}`);
    if (box.children.length) contexts.set(box, { path, route, seen: new Map() });
    if (!mayBeBody(box)) continue;
    const keys = labels.length
      ? [...labels.flatMap((label) => [label, `${path}${label}`]), `${above.route}>${labels[0]}`, `${path}${labels[0]}:${nth}`]
      : [`${path}`, `${path}:${nth}`, `route${route}`, `${above.route}>${box.tag}`];
    if (!labels.length && box === box.parent?.children.at(-1)) keys.push(`${path}:last`);
    // Table layouts tell their cells apart only by attributes such as colspan.
    if (!labels.length && box.element.hasAttributes()) keys.push(`${path}[${box.element.getAttributeNames()}]`);
    for (const key of new Set(keys)) {
      const group = groups.get(key);
      if (group) group.push(box);
      else groups.set(key, [box]);
    }
  }
  return groups.values();
}

/**
 * The names that a box may share with similar ones, without the numbers that tell them apart.
 * @param {Box} box
 */
function labelsOf({ element, tag }) {
  const isTelling = tag === "article" || tag.includes("-");
  if (!element.hasAttributes()) return isTelling ? [`<${tag}`] : [];
  const classes = element.getAttribute("class")?.replace(/\d+/g, "").match(/\S+/g) ?? [];
  const labels = classes.slice(0, MAX_CLASSES).map((name) => `.${name}`);
  if (classes.length > 1) labels.push(`.${classes.join(".")}`);
  const id = element.getAttribute("id");
  if (id && /\d/.test(id)) labels.push(`#${id.replace(/\d.*/, "")}`);
  for (const name of ["itemprop", "data-testid", "data-role", "slot"]) {
    const value = element.getAttribute(name);
    if (value) labels.push(`@${value.replace(/\d+/g, "")}`);
  }
  return isTelling ? [...labels, `<${tag}`] : labels;
}

/**
 * @param {Box[]} group In the page's order.
 * @returns {Box[]} Without those that hold another.
 */
export function innermost(group) {
  return group.filter((box, index) => {
    const next = group[index + 1];
    return !next || next.depth <= box.depth || next.start >= box.end;
  });
}
