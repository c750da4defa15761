// Where a widget can stand in a page whose layout is unknown.

const BOXES = "pre, table, blockquote, aside, figure, details, iframe, video, div";

/**
 * The element that holds a post's first line of prose, or null if the post opens with a box.
 * Going inside the first paragraph leaves the page's `:first-child` rules matching.
 * @param {Element} element
 * @returns {Element | null}
 */
export function firstLine(element) {
  let first = element.firstChild;
  while (first && !isElement(first) && (first.nodeType !== Node.TEXT_NODE || !first.nodeValue?.trim())) {
    first = first.nextSibling;
  }
  if (!first || !isElement(first)) return element;
  if (first.matches("p, h1, h2, h3, h4, h5, h6")) return first;
  if (first.matches("div:only-child")) return firstLine(first);
  return first.matches(BOXES) ? null : element;
}

/**
 * @param {Node} node
 * @returns {node is Element}
 */
function isElement(node) {
  return node.nodeType === Node.ELEMENT_NODE;
}

/**
 * Whether a new neighbour would displace the element's columns.
 * @param {Element} element
 */
export function standsInColumns({ parentElement }) {
  if (!parentElement) return false;
  const { display, flexDirection } = getComputedStyle(parentElement);
  return display.endsWith("grid") || (display.endsWith("flex") && flexDirection.startsWith("row"));
}

/**
 * The element, or the nearest one around it, before which a block can go at full width.
 * @param {Element} element
 * @returns {Element}
 */
export function blockAround(element) {
  const parent = element.parentElement;
  if (!parent || parent === element.ownerDocument.body) return element;
  return standsInColumns(element) || parent.matches("table, tbody, tr") ? blockAround(parent) : element;
}
