/** Reads the thread on a page. It needs no layout and no extension API, and changes nothing. */

import { assemble } from "./assemble.js";
import { findThread } from "./choose.js";
import { nextTask } from "./next-task.js";
import { withSwallowedMarkup } from "./reparse.js";

/** @import {Page, Thread} from "../types.js" */
/** @import {Steps} from "./types.js" */

const SLICE_MS = 12;

/**
 * @param {Document} document
 * @param {string} [url]
 * @returns {Thread | null} Null where the page holds no thread.
 */
export function readThread(document, url) {
  return readPage(document, url)?.thread ?? null;
}

/**
 * The thread, and where its posts are.
 * @param {Document} document
 * @param {string} [url]
 * @returns {Page | null}
 */
export function readPage(document, url) {
  return finish(reading(document, url));
}

/**
 * The same as `readPage`, in short tasks, so that a long thread never freezes the page.
 * @param {Document} document
 * @param {string} [url]
 * @returns {Promise<Page | null>}
 */
export async function readPageInSlices(document, url) {
  const steps = reading(document, url);
  for (let pauseAt = performance.now() + SLICE_MS; ; ) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() < pauseAt) continue;
    await nextTask();
    pauseAt = performance.now() + SLICE_MS;
  }
}

/**
 * @template T
 * @param {Steps<T>} steps
 * @returns {T}
 */
export function finish(steps) {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/**
 * @param {Document} page
 * @param {string} [url]
 * @returns {Steps<Page | null>}
 */
function* reading(page, url = page.URL) {
  const document = withSwallowedMarkup(page);
  const finding = document.body ? yield* findThread(document, url) : null;
  return finding && (yield* assemble(finding, url));
}
