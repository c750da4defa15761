/** schema.org items from microdata and JSON-LD, in one shape. */

import { textOf } from "../dom.js";

/**
 * @typedef {object} Item
 * @property {string[]} types
 * @property {Element | null} element Null in JSON-LD.
 * @property {Map<string, Value[]>} properties
 * @typedef {Item | Element | string} Value
 */

const MAX_DEPTH = 100;

/**
 * @param {Document} document
 * @param {(element: Element) => boolean} isDraft
 * @returns {Item[]} All items, nested ones too, in the page's order.
 */
export function microdataItems(document, isDraft) {
  /** @type {Map<Element | null | undefined, Item>} */
  const items = new Map();
  for (const element of document.querySelectorAll("[itemtype], [itemscope], [itemprop]")) {
    if (isDraft(element)) continue;
    /** @type {Value} */
    let value = element;
    if (element.matches("[itemtype], [itemscope]")) {
      value = { types: typeNames(element.getAttribute("itemtype")?.split(/\s+/)), element, properties: new Map() };
      items.set(element, value);
    }
    const owner = items.get(element.parentElement?.closest("[itemtype], [itemscope]"));
    for (const name of element.getAttribute("itemprop")?.split(/\s+/) ?? []) {
      const values = owner?.properties.get(name);
      if (values) values.push(value);
      else owner?.properties.set(name, [value]);
    }
  }
  return [...items.values()];
}

/**
 * @param {Document} document
 * @returns {Item[]} All items, nested ones too, in the order written.
 */
export function jsonLdItems(document) {
  /** @type {Item[]} */
  const items = [];

  /**
   * @param {unknown} data
   * @param {number} depth
   * @returns {Value[]}
   */
  function toValues(data, depth) {
    if (data === null || depth > MAX_DEPTH) return [];
    if (Array.isArray(data)) return data.flatMap((entry) => toValues(entry, depth + 1));
    if (typeof data !== "object") return [String(data)];
    /** @type {Item} */
    const item = { types: [], element: null, properties: new Map() };
    items.push(item);
    for (const [name, value] of Object.entries(data)) {
      // Some serialisers capitalise every name.
      item.properties.set(name.charAt(0).toLowerCase() + name.slice(1), toValues(value, depth + 1));
    }
    item.types = typeNames(item.properties.get("@type"));
    return [item];
  }

  for (const script of document.querySelectorAll("script[type='application/ld+json']")) {
    try {
      // Many sites leave line breaks unescaped inside strings.
      toValues(JSON.parse((script.textContent ?? "").replace(/[\n\r\t]/g, " ")), 0);
    } catch {
      // One broken block says nothing about the others.
    }
  }
  return resolveReferences(items);
}

/**
 * Items with the same `@id` are one item, which a page describes in one place and refers to in others.
 * @param {Item[]} items
 */
function resolveReferences(items) {
  /** @type {Map<Value | undefined, Item>} */
  const described = new Map();
  const idOf = (/** @type {Item} */ item) => item.properties.get("@id")?.[0];
  const isReference = (/** @type {Item} */ item) => [...item.properties.keys()].every((name) => name.startsWith("@"));
  // Some sites give all posts the page's address as their id, so two descriptions are never merged.
  for (const item of items) if (idOf(item) && !isReference(item) && !described.has(idOf(item))) described.set(idOf(item), item);
  const resolve = (/** @type {Value} */ value) => (isItem(value) && isReference(value) && described.get(idOf(value))) || value;
  for (const { properties } of items) for (const [name, values] of properties) properties.set(name, values.map(resolve));
  return items.filter((item) => resolve(item) === item);
}

/** @param {Value[] | undefined} types */
function typeNames(types = []) {
  return types.filter((type) => typeof type === "string").map((type) => type.replace(/^.*[/:#](?=.)/, ""));
}

/**
 * @param {Value} value
 * @returns {value is Item}
 */
export function isItem(value) {
  return typeof value === "object" && "properties" in value && value.properties instanceof Map;
}

/**
 * @param {Item} item
 * @param {string[]} types
 */
export function isA(item, types) {
  return item.types.some((type) => types.includes(type));
}

/**
 * @param {Item} item
 * @param {...string} names
 * @returns {Value[]}
 */
export function valuesOf(item, ...names) {
  return names.flatMap((name) => item.properties.get(name) ?? []);
}

/**
 * The first of some properties that has a value, as text. A nested item stands for its name.
 * @param {Item} item
 * @param {...string} names
 * @returns {string | undefined}
 */
export function textProperty(item, ...names) {
  for (const value of valuesOf(item, ...names)) {
    const text = valueText(value)?.trim();
    if (text) return text;
  }
  return undefined;
}

/**
 * @param {Value} value
 * @returns {string | undefined}
 */
function valueText(value) {
  if (typeof value === "string") return value;
  // Only a plain name is followed, since references may form a loop.
  if (isItem(value)) return valuesOf(value, "name", "alternateName").map((name) => (isItem(name) ? "" : valueText(name))).find((name) => name?.trim());
  const address = value.localName === "link" ? value.getAttribute("href") : null;
  return value.getAttribute("content") ?? value.getAttribute("datetime") ?? address ?? textOf(value);
}
