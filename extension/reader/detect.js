/**
 * A quick first look, so that the readers load only where they may be needed.
 * @param {Document} document
 */
export function mayHoldThread(document) {
  return Boolean(document.body?.firstElementChild);
}
