// All that runs on a page with no thread. The readers and the overlay load only when one may be there.

/** @import { PageStatus } from "../types.js" */
/** @import { Session } from "./session.js" */

import { mayHoldThread } from "../reader/detect.js";
import { PageWatcher } from "./watcher.js";

/** @type {PageStatus} */
const NO_THREAD = { reader: null, posts: 0, hidden: 0, problem: null };

/** @type {Session | undefined} */
let session;
/** @type {Promise<Session> | undefined} */
let starting;
let isAllowed = true;

const watcher = new PageWatcher(async () => {
  // Chromium leaves this script running after the extension is updated or turned off.
  if (!chrome.runtime?.id) stop();
  if (!isAllowed || document.readyState === "loading" || !(session || mayHoldThread(document))) return false;
  session = await startSession();
  return isAllowed && session.read();
});

/** Start, or start again on a site that has been allowed anew. */
export function resume() {
  isAllowed = true;
  session?.recheck();
  if (document.readyState !== "loading") watcher.checkNow();
}

function stop() {
  isAllowed = false;
  watcher.stop();
  session?.end();
}

function startSession() {
  starting ??= import("./session.js").then(({ Session }) => Session.start(() => isAllowed && watcher.checkNow()));
  return starting;
}

chrome.runtime.onMessage.addListener((message, _sender, reply) => {
  if (message.type === "page-status") reply(isAllowed ? (session?.status ?? NO_THREAD) : null);
  if (message.type === "connection-changed") session?.recheck();
  if (message.type === "command") session?.overlay.run(message.name);
  if (message.type === "access-removed") chrome.runtime.sendMessage({ type: "may-read" }).then((may) => may || stop());
});

if (document.readyState === "loading") {
  document.addEventListener("DOMContentLoaded", () => watcher.checkNow());
  // Where the address alone promises a thread, the readers load while the page does.
  if (mayHoldThread(document.implementation.createHTMLDocument(), document.URL)) startSession();
}
