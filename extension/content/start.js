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

const watcher = new PageWatcher(async () => {
  // Chromium leaves this script running after the extension is updated or turned off.
  if (!chrome.runtime?.id) {
    watcher.stop();
    session?.end();
    return false;
  }
  if (document.readyState === "loading" || !(session || mayHoldThread(document))) return false;
  session = await startSession();
  return session.read();
});

function startSession() {
  starting ??= import("./session.js").then(({ Session }) => Session.start(() => watcher.checkNow()));
  return starting;
}

chrome.runtime.onMessage.addListener((message, _sender, reply) => {
  if (message.type === "page-status") reply(session?.status ?? NO_THREAD);
  if (message.type === "connected") session?.retry();
  if (message.type === "command") session?.overlay.run(message.name);
});

if (document.readyState === "loading") {
  document.addEventListener("DOMContentLoaded", () => watcher.checkNow());
  // Where the address alone promises a thread, the readers load while the page does.
  if (mayHoldThread(document.implementation.createHTMLDocument(), document.URL)) startSession();
} else {
  watcher.checkNow();
}
