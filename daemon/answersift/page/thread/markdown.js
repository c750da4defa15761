// Draws the Markdown of pasted posts and of the model card. It builds elements, so any HTML stays text.

import { create } from "/extension/shared/ui/dom.js";
import { inertLink } from "./html.js";

const FENCE = /^\s{0,8}(?:```|~~~)[^`]*$/;
const INLINE = /`([^`\n]{1,500})`|\*\*([^*\n]{1,500})\*\*|\[([^[\]\n]{1,300})\]\(([^\s()]{1,2000})\)/g;
const MARKS = {
  heading: /^#{1,6} +/,
  quote: /^ {0,3}(?:> ?)+/,
  bullet: /^ {0,3}[-*+•] +/,
  table: /^\|/,
  prose: /^/,
};

/** @typedef {{kind: string, lines: string[]}} Block */

/** @param {string} text */
export function renderMarkdown(text) {
  return blocksOf(text).map(({ kind, lines }) => {
    if (kind === "code") return create("pre", {}, lines.join("\n"));
    if (kind === "table") return table(lines);
    if (kind === "bullet") return filled(create("ul"), lines.map((line) => filled(create("li"), inline(line))));
    const tag = kind === "heading" ? "h3" : kind === "quote" ? "blockquote" : "p";
    return filled(create(tag, { dir: "auto" }), inline(lines.join("\n")));
  });
}

/** @param {string} text */
function blocksOf(text) {
  /** @type {Block[]} */
  const blocks = [];
  /** @type {Block | undefined} */
  let open;
  for (const line of text.split(/\r?\n/)) {
    if (FENCE.test(line)) {
      open = open?.kind === "code" ? undefined : { kind: "code", lines: [] };
      if (open) blocks.push(open);
    } else if (open?.kind === "code") {
      open.lines.push(line);
    } else if (!line.trim()) {
      open = undefined;
    } else if (open?.kind === "bullet" && /^ {2,}(?![-*+•] )\S/.test(line)) {
      open.lines.push(`${open.lines.pop()} ${line.trim()}`);
    } else {
      const [kind, mark] = Object.entries(MARKS).find(([, start]) => start.test(line)) ?? ["prose", ""];
      if (open?.kind !== kind) blocks.push((open = { kind, lines: [] }));
      open.lines.push(line.replace(mark, ""));
    }
  }
  return blocks;
}

/** @param {string} text */
function inline(text) {
  /** @type {(Node | string)[]} */
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(INLINE)) {
    const [whole, code, bold, words, address] = match;
    const shown = words ?? code ?? bold;
    const styled = words ? inertLink(address, words) : create(code ? "code" : "b", {}, shown);
    // The marks stay, unseen, because questions are looked up in the text as it was written.
    const [opening, closing] = [whole.slice(0, bold ? 2 : 1), whole.slice((bold ? 2 : 1) + shown.length)];
    parts.push(text.slice(end, match.index), unseen(opening), styled, unseen(closing));
    end = match.index + whole.length;
  }
  return [...parts, text.slice(end)];
}

/** @param {string} marks */
function unseen(marks) {
  return create("span", { hidden: true }, marks);
}

/** @param {string[]} lines Each without its first bar. */
function table(lines) {
  const rows = lines
    .filter((line) => !/^[\s|:-]+$/.test(line))
    .map((line, index) => {
      const cells = line.trimEnd().replace(/\|$/, "").split("|");
      return filled(create("tr"), cells.map((cell) => filled(create(index ? "td" : "th"), inline(cell.trim()))));
    });
  return filled(create("table"), rows);
}

/**
 * One at a time, because a pasted post can have more parts than a call takes arguments.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {(Node | string)[]} children
 */
export function filled(parent, children) {
  for (const child of children) parent.append(child);
  return parent;
}
