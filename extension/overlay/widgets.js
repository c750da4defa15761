// The building blocks of everything drawn. Each widget lives in a shadow root, out of reach of the page's
// CSS and of its text, and is styled through ::part() from style/, which no content policy blocks.

const HOST = "answersift-ui";

/** @type {WeakSet<Element>} */
const ourHosts = new WeakSet();

/**
 * @param {Document} document
 * @param {"badge" | "fold" | "bar"} kind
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
  return button(document, "action mark", (event) => {
    if (event.isTrusted) onClick();
  });
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
