// Recognises the post that the address points at, which is never folded. A wrong "yes" only shows spam.

const PAGING = /^(page|pg|start|offset|sort|order)$/i;

/**
 * @param {string} id The post's id in the thread.
 * @param {Element} root
 * @param {Element[]} replies The other posts inside this one.
 */
export function isPermalinkTarget(id, root, replies) {
  const document = root.ownerDocument;
  const target = document.querySelector(":target") ?? document.getElementById(document.location.hash.slice(1));
  if (target && !replies.some((reply) => reply.contains(target))) {
    const isAnchorAbove = !target.hasChildNodes() && target.nextElementSibling?.contains(root);
    if (root.contains(target) || isAnchorAbove) return true;
  }
  const named = namesInAddress(new URL(document.URL));
  const number = root.closest("[data-post-number]")?.getAttribute("data-post-number");
  return [id, root.id, number].some((name) => name && named.has(lastWord(name)));
}

/**
 * Sites name a post in the fragment (`#p12`), a parameter (`?p=12`) or the end of the path (`/post-12`).
 * @param {URL} url
 */
function namesInAddress({ hash, search, pathname }) {
  const values = search.split(/[?&]/).filter((pair) => !PAGING.test(pair.split("=")[0]));
  const path = /\bpage[-/]?\d+\/?$/i.test(pathname) ? "" : pathname;
  return new Set([hash, path, ...values].map(lastWord).filter(Boolean));
}

/**
 * The part that names agree on: 12 for `answer-12`, `p12` and `/posts/12/`.
 * @param {string} name
 */
function lastWord(name) {
  const word = name.match(/[a-z\d]+/gi)?.at(-1) ?? "";
  return word.replace(/^[a-z]+(?=\d+$)/i, "");
}
