// A post's HTML as Markdown, to edit and to copy.

import Turndown from "../vendor/turndown.js";

const turndown = new Turndown({ headingStyle: "atx", codeBlockStyle: "fenced", bulletListMarker: "-", emDelimiter: "*", br: "" })
  .remove(["script", "style", "noscript", "template", "title"])
  .addRule("code block", {
    filter: "pre",
    replacement: (_, { textContent }) => {
      const code = (textContent ?? "").trimEnd();
      const fence = "`".repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
      return `\n\n${fence}\n${code}\n${fence}\n\n`;
    },
  })
  .addRule("cell", { filter: ["td", "th"], replacement: (text) => `${text.trim()} ` })
  .addRule("row", { filter: "tr", replacement: (text) => `${text.trim()}\n` })
  .addRule("image", { filter: "img", replacement: (_, image) => image.getAttribute("alt") ?? "" })
  .addRule("bare link", {
    filter: (link) => link.matches("a") && link.getAttribute("href") === link.textContent,
    replacement: (text) => text,
  });
// The result is read and analysed as it stands, where a backslash in snake_case would be a change.
turndown.escape = (text) => text;

/** @param {string} html */
export function htmlToMarkdown(html) {
  // A parsed document has no window, so it runs no script and loads nothing.
  return turndown.turndown(new DOMParser().parseFromString(`<body>${html}`, "text/html").body);
}
