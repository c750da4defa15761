// A post's HTML, rebuilt from an inert copy. No attribute is carried over, so nothing runs or loads.

import { create } from "/extension/shared/ui/dom.js";

const SHOWN = new Set(
  "p div br hr ul ol li dl dt dd blockquote pre code kbd table thead tbody tr td th b strong i em u s del sub sup".split(" "),
);
const BLOCK = /^(?:p|div|hr|ul|ol|dl|dt|dd|table|tr|h[1-6])$/;
const NOT_TEXT = "script, style, template, noscript, iframe, object, svg";

/** @param {string} html */
function parse(html) {
  const { body } = new DOMParser().parseFromString(`<body>${html}`, "text/html");
  for (const element of body.querySelectorAll(NOT_TEXT)) element.remove();
  return body;
}

/**
 * @param {string} html
 * @returns {(Node | string)[]}
 */
export function renderHtml(html) {
  return [...parse(html).childNodes].flatMap(rebuild);
}

/**
 * A link is only named: following one from pasted spam would be worse than useless.
 * @param {string} address
 * @param {(Node | string)[]} content
 */
export function inertLink(address, ...content) {
  return create("span", { className: "link", title: address }, ...content);
}

/**
 * @param {Node} node
 * @returns {(Node | string)[]}
 */
function rebuild(node) {
  if (!(node instanceof Element)) return node instanceof Text ? [node.data] : [];
  const tag = node.localName;
  if (tag === "img") return [create("span", { className: "image", title: node.getAttribute("alt") ?? "" })];
  const content = [...node.childNodes].flatMap(rebuild);
  const name = /^h[1-6]$/.test(tag) ? "h3" : SHOWN.has(tag) ? tag : "span";
  const element = tag === "a" ? inertLink(node.getAttribute("href") ?? "") : document.createElement(name);
  for (const child of content) element.append(child);
  return [element];
}

/** @param {string} html */
export function htmlToMarkdown(html) {
  return tidy(childrenToMarkdown(parse(html)));
}

/** @param {string} markdown */
function tidy(markdown) {
  return markdown.replace(/\n\s*\n/g, "\n\n").trim();
}

/** @param {Element} parent */
function childrenToMarkdown(parent) {
  return [...parent.childNodes].map(toMarkdown).join("");
}

/**
 * @param {Node} node
 * @returns {string}
 */
function toMarkdown(node) {
  if (!(node instanceof Element)) return node instanceof Text ? node.data.replace(/\s+/g, " ") : "";
  const tag = node.localName;
  if (tag === "br") return "\n";
  if (tag === "pre") return `\n\n\`\`\`\n${node.textContent?.trimEnd()}\n\`\`\`\n\n`;
  const text = childrenToMarkdown(node);
  const address = node.getAttribute("href");
  if (tag === "a" && address && text.trim()) return address === text ? text : `[${text}](${address})`;
  if (tag === "code") return `\`${text}\``;
  if (tag === "li") return `\n- ${text.trim()}`;
  if (tag === "blockquote") return `\n\n${quoted(tidy(text))}\n\n`;
  if (tag === "td" || tag === "th") return `${text} `;
  return BLOCK.test(tag) ? `\n\n${text.trim()}\n\n` : text;
}

/** @param {string} markdown */
export function quoted(markdown) {
  return markdown.replace(/^/gm, "> ");
}
