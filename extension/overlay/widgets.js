// The building blocks of everything drawn. Each widget lives in a shadow root, out of reach of the page's
// CSS and of its text, and is styled through ::part() from style/, which no content policy blocks.

const HOST = "answersift-ui";

/** @type {WeakSet<Element>} */
const ourHosts = new WeakSet();

/**
 * @param {Document} document
 * @param {"badge" | "fold" | "bar" | "summary" | "landing"} kind
 * @param {Element[]} content
 */
export function createHost(document, kind, ...content) {
  const host = document.createElement(HOST);
  host.dataset.answersift = kind;
  host.attachShadow({ mode: "open" }).append(...content);
  // Some sites collapse or open a post on any click inside it.
  host.addEventListener("click", (event) => {
    event.preventDefault();
    event.stopPropagation();
  });
  ourHosts.add(host);
  return host;
}

/**
 * Sites that restore a cloned page on Back bring along dead copies of our widgets.
 * @param {Document} document
 */
export function removeCopiedHosts(document) {
  for (const host of document.querySelectorAll(HOST)) {
    if (!ourHosts.has(host)) host.remove();
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Document} document
 * @param {Tag} tag
 * @param {string} name The part's names in the style sheets.
 * @param {(Node | string)[]} children Strings become text, never markup.
 */
export function part(document, tag, name, ...children) {
  const element = document.createElement(tag);
  element.setAttribute("part", name);
  element.append(...children);
  return element;
}

/**
 * Set text that find-in-page and selection pass over. Screen readers get it as the element's name.
 * @param {HTMLElement} element
 * @param {string} text
 * @param {string} [spoken]
 */
export function setCaption(element, text, spoken = text) {
  if (element.ariaLabel === spoken && element.textContent === text) return;
  const caption = part(element.ownerDocument, "span", "caption", text);
  caption.inert = true;
  element.replaceChildren(caption);
  element.ariaLabel = spoken;
}

/**
 * @param {Document} document
 * @param {string} name
 * @param {(event: MouseEvent) => void} onClick
 */
export function button(document, name, onClick) {
  const element = part(document, "button", `button ${name}`);
  element.type = "button";
  element.addEventListener("click", onClick);
  return element;
}

/**
 * A button that stores a mark. It obeys the reader only, not the page's scripts.
 * @param {Document} document
 * @param {() => void} onClick
 */
export function markButton(document, onClick) {
  // The button turns into its own Undo, which a double click or a held key would press.
  const element = button(document, "action mark", ({ isTrusted, detail }) => {
    if (isTrusted && detail < 2) onClick();
  });
  element.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
  return element;
}

/**
 * A verdict's words, with its shape and colour.
 * @param {Document} document
 * @param {{kind: string, words: string}} verdict
 */
export function chip(document, { kind, words }) {
  return part(document, "span", `chip ${kind}`, words);
}

/**
 * Someone's words, which keep their own writing direction.
 * @param {Document} document
 * @param {string} text
 */
export function quotation(document, text) {
  return part(document, "bdi", "quotation", `“${text}”`);
}

/**
 * A row that leads to a post. Where the post is not in the page, it is plain text.
 * @param {Document} document
 * @param {string} name
 * @param {(() => void) | undefined} jump
 * @param {(Node | string)[]} children
 */
export function jumpRow(document, name, jump, ...children) {
  const row = jump ? button(document, `row link ${name}`, jump) : part(document, "div", `row ${name}`);
  row.append(...children);
  return row;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
