/** Telling the first page of a thread from the later ones. */

const PAGE_IN_PATH = /(?:[/_.-](?:page|seite|pagina|strona)[-/_]?|\/p)(\d{1,4})(?:\.html?|\/)?$/i;
const PAGE_PARAMETERS = ["page", "pagenumber", "pg", "seite", "pagina", "paged"];
const OFFSET_PARAMETERS = ["start", "st", "offset"];

/**
 * @param {Document} document
 * @param {string} url
 * @param {number} [shownPage] The number that the page's own pager marks as current.
 */
export function isLaterPage(document, url, shownPage) {
  if (shownPage !== undefined) return shownPage > 1;
  // A link to one post shows no page number, but the canonical address does.
  const canonical = document.head?.querySelector("link[rel=canonical]")?.getAttribute("href");
  return [url, canonical].some((address) => address && namesLaterPage(URL.parse(address, "https://base.invalid")));
}

/** @param {URL | null} url */
function namesLaterPage(url) {
  if (!url) return false;
  const parameter = (/** @type {string} */ name) => Number(url.searchParams.get(name));
  return (
    // Some forums keep the whole path in the query: index.php?threads/name.1/page-2
    [url.pathname, url.search].some((path) => Number(PAGE_IN_PATH.exec(path)?.[1]) > 1) ||
    PAGE_PARAMETERS.some((name) => parameter(name) > 1) ||
    OFFSET_PARAMETERS.some((name) => parameter(name) > 0) ||
    /topic[=,]\d+\.[1-9]/.test(url.href)
  );
}
