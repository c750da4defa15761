// All that runs on a page with no thread. The readers and the overlay load only when one may be there.

/** @import { PageStatus } from "../types.js" */
/** @import { Session } from "./session.js" */

import { mayHoldThread } from "../reader/detect.js";
import { PageWatcher } from "./watcher.js";

/** @type {PageStatus} */
const NO_THREAD = { reader: null, posts: 0, hidden: 0, problem: null };

/** @type {Session | undefined} */
let session;

const watcher = new PageWatcher(async () => {
  // Chromium leaves this script running after the extension is updated or turned off.
  if (!chrome.runtime?.id) {
    watcher.stop();
    session?.end();
    return false;
  }
  if (!session) {
    if (!mayHoldThread(document)) return false;
    const { Session } = await import("./session.js");
    session = await Session.start(() => watcher.checkNow());
  }
  return session.read();
});

chrome.runtime.onMessage.addListener((message, _sender, reply) => {
  if (message.type === "page-status") reply(session?.status ?? NO_THREAD);
  if (message.type === "connected") session?.retry();
  if (message.type === "command") session?.overlay.run(message.name);
});

watcher.checkNow();
