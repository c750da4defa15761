import { find, textOf } from "./dom.js";

/**
 * The thread's title on a page whose layout is unknown: the longest heading that the window's title
 * repeats, which passes over the site's name and the side bars.
 * @param {Document} document
 * @returns {{title: string | undefined, titleElement: Element | null}}
 */
export function guessTitle(document) {
  const windowTitle = document.title.replace(/\s+/g, " ").trim();
  const [longestPart] = windowTitle.split(/ [-|–—•·»:]{1,2} /).sort((a, b) => b.length - a.length);
  const [repeated] = [...document.querySelectorAll("h1, h2, h3")]
    .slice(0, 40)
    .map((heading) => ({ title: textOf(heading), titleElement: heading }))
    .filter(({ title }) => title && windowTitle.includes(title))
    .sort((a, b) => Number(windowTitle.startsWith(b.title)) - Number(windowTitle.startsWith(a.title)) || b.title.length - a.title.length);
  if (repeated && (windowTitle.startsWith(repeated.title) || repeated.title.length >= longestPart.length)) return repeated;
  const heading = find(document, "h1", (h1) => textOf(h1) !== "" && textOf(h1).includes(longestPart.slice(0, 30)));
  return { title: heading ? textOf(heading) : longestPart || undefined, titleElement: heading };
}
