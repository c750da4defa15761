// Draws a post's HTML or Markdown, and the model card, such that nothing in it runs, loads or can be followed.

import { create } from "/extension/shared/ui/dom.js";
import DOMPurify from "../vendor/dompurify.js";
import MarkdownIt from "../vendor/markdown-it.js";

const ALLOWED = {
  ALLOWED_TAGS: `p div span br hr ul ol li dl dt dd blockquote pre code kbd table thead tbody tr td th
    b strong i em u s del sub sup a img h1 h2 h3 h4 h5 h6`.split(/\s+/),
  ALLOWED_ATTR: ["href", "alt", "start", "hidden"],
  ALLOW_ARIA_ATTR: false,
  ALLOW_DATA_ATTR: false,
};

// Much pasted text is not Markdown, and these rules would swallow some of its characters or whole lines.
const markdown = new MarkdownIt().disable(["escape", "entity", "reference", "lheading"]);
const { escapeHtml } = markdown.utils;
const { rules } = markdown.renderer;

/**
 * Marks stay in the text, unseen, because the overlay looks sentences up as they were written.
 * @param {string} marks
 */
const unseen = (marks) => `<span hidden>${escapeHtml(marks)}</span>`;

for (const name of ["strong", "em", "s"]) {
  rules[`${name}_open`] = rules[`${name}_close`] = (tokens, index) => {
    const { markup, nesting, tag } = tokens[index];
    // Underscores are more often part of a name, such as __init__.
    if (markup.startsWith("_")) return markup;
    return nesting > 0 ? `${unseen(markup)}<${tag}>` : `</${tag}>${unseen(markup)}`;
  };
}
rules.code_inline = (tokens, index) => {
  const { markup, content } = tokens[index];
  return `${unseen(markup)}<code>${escapeHtml(content)}</code>${unseen(markup)}`;
};
rules.link_open = (tokens, index) => {
  const address = String(tokens[index].attrGet("href"));
  let close = index;
  while (tokens[close].type !== "link_close") close++;
  const isBare = tokens[index].markup === "autolink";
  tokens[close].content = isBare ? ">" : `](${address})`;
  return `${unseen(isBare ? "<" : "[")}<a href="${escapeHtml(address)}">`;
};
rules.link_close = (tokens, index) => `</a>${unseen(tokens[index].content)}`;

/**
 * @param {string} text
 * @param {boolean} [breaks] Keep line breaks, as forums do.
 */
export function renderMarkdown(text, breaks = true) {
  return renderHtml(markdown.set({ breaks }).render(text));
}

/** @param {string} html */
export function renderHtml(html) {
  const content = DOMPurify.sanitize(html, { ...ALLOWED, RETURN_DOM_FRAGMENT: true }) ?? new DocumentFragment();
  for (const element of content.querySelectorAll("a, img, h1, h2, h4, h5, h6")) {
    const standIn = standInFor(element);
    while (element.firstChild) standIn.append(element.firstChild);
    element.replaceWith(standIn);
  }
  return content;
}

/**
 * A link is only named: following one from pasted spam would be worse than useless.
 * @param {Element} element
 */
function standInFor(element) {
  if (element.matches("a")) return create("span", { className: "link", title: element.getAttribute("href") ?? "" });
  if (element.matches("img")) return create("span", { className: "image", title: element.getAttribute("alt") ?? "" });
  return create("h3");
}
