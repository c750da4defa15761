/** Links to an author's profile, and the figures that forums print beside the name, found by their labels. */

import { isElement } from "./dom.js";

const NUMBER = String.raw`[-−]?\d{1,3}(?:[,.'\u00a0\u202f ]\d{3})+(?!\d)|[-−]?\d+(?:[.,]\d+)?[k万]?`;

const PROFILE_ADDRESS =
  /(?:^|[/?&=._-])(?:u|users?|members?|membership|memberlist|membres?|mitglied(?:er)?|benutzer|usuarios?|utent[ei]|profil[eo]?s?|perfil|people|author|showuser|viewprofile|user_?id|uid|space)(?:[/=?;._]|-\d|-uid|$)|\/[~@][^/]+\/?$/i;

/** @param {string | null} address */
export function isProfileAddress(address) {
  return PROFILE_ADDRESS.test(address ?? "");
}

/** @param {string} labels */
function labelled(labels) {
  const word = `(?<!\\p{L})(?:${labels})(?!\\p{L})`;
  return {
    beforeNumber: new RegExp(`(?:^|\\n|[·•|,(] ?)${word}\\s*[:：]?\\s*(${NUMBER})(?![\\d/:-]| ?\\p{L})`, "iu"),
    afterNumber: new RegExp(`(?<![\\d,./:#-])(${NUMBER}) ${word}(?! ?[:：])`, "iu"),
  };
}

const POSTS = labelled(
  "(?:total |forum )?posts|post count|messages|beiträge|mensajes|messaggi|mensagens|berichten|inlägg|indlæg|innlegg|" +
    "viestejä|posty|postów|příspěvky|mesajlar|сообщени[йя]|帖子|发帖数?|投稿数",
);
const REPUTATION = labelled(
  "reputation(?: points)?|reaction score|likes received|karma|réputation|reputación|reputazione|" +
    "punkte für reaktionen|reaktionspunkte|zustimmungen|репутация|реакции|声望|威望",
);

/**
 * Text with a line for each text node. An icon that stands for a label counts as its title.
 * @param {Element} element
 * @param {Set<Element | null>} [leftOut]
 * @returns {string}
 */
export function labelText(element, leftOut) {
  let text = "";
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node.nodeType === Node.TEXT_NODE) {
      const line = node.nodeValue?.replace(/[ \t\r\n]+/g, " ").trim();
      if (line) text += `${line}\n`;
    } else if (isElement(node) && !leftOut?.has(node) && node.localName !== "script") {
      const title = node.getAttribute("title");
      text += labelText(node, leftOut) || (title ? `${title}\n` : "");
    }
  }
  return text;
}

/**
 * @param {{beforeNumber: RegExp, afterNumber: RegExp}} patterns
 * @returns {(text: string) => string | undefined}
 */
const figure = (patterns) => (text) => (patterns.beforeNumber.exec(text) ?? patterns.afterNumber.exec(text))?.[1];

export const postCountIn = figure(POSTS);
export const reputationIn = figure(REPUTATION);

/**
 * The `authorPosts` and `reputation` fields of a layout.
 * @param {string} selector Selects the author's panel.
 */
export function authorFigures(selector) {
  const panel = (/** @type {Element} */ post) => [...post.querySelectorAll(selector)].map((part) => labelText(part)).join("");
  return {
    authorPosts: (/** @type {Element} */ post) => postCountIn(panel(post)),
    reputation: (/** @type {Element} */ post) => reputationIn(panel(post)),
  };
}
