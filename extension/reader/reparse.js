const SELF_CLOSED = /<(?!(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)\b)([a-z][\w-]*)(\s[^<>]*)?\/>/gi;

/**
 * A browser with scripts on ignores `<noscript><iframe/></noscript>`, but to DOMParser that frame never
 * closes and holds the rest of the page as text. Such a document is parsed again as its author meant it.
 * @param {Document} document
 */
export function withSwallowedMarkup(document) {
  if (document.defaultView) return document;
  const frame = [...document.getElementsByTagName("iframe")].find((element) => element.textContent?.includes("</body>"));
  if (!frame) return document;
  const rest = (frame.textContent ?? "").replace(SELF_CLOSED, "<$1$2></$1>");
  return new DOMParser().parseFromString(document.documentElement.outerHTML.replace(frame.outerHTML, () => rest), "text/html");
}
