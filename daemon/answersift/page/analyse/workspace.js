// The desktop window's page is destroyed when the window closes, so the daemon keeps its work in memory.

/** @import { Work } from "./work.js" */

import { ApiError, call } from "../api.js";
import { keepingUp } from "./latest.js";
import { NO_WORK, retyped } from "./work.js";

// A browser's tabs keep their own text, and would overwrite each other's.
const IS_WINDOW = navigator.userAgent.includes("QtWebEngine");

/** @type {Work} */
let latest = NO_WORK;

const save = keepingUp(async () => {
  /** @param {Work} work The threads follow from the rest. */
  const put = (work) => call("PUT", "/v1/workspace", { work: { ...work, threads: undefined } });
  try {
    await put(latest).catch((error) => {
      if (error.code !== "too_large") throw error;
      return put({ ...NO_WORK, text: latest.text, draft: latest.draft });
    });
  } catch (error) {
    // The view already says that the daemon is down or the text too long, and saves again on its return.
    if (!(error instanceof ApiError)) throw error;
  }
});

/** @param {Work} work */
export function keepWork(work) {
  latest = work;
  if (IS_WINDOW) save();
}

/** @returns {Promise<Work | undefined>} */
export async function keptWork() {
  /** @type {Work | null} */
  const work = IS_WINDOW ? (await call("GET", "/v1/workspace")).work : null;
  return work ? { ...retyped(work, work.text), origin: work.origin } : undefined;
}
