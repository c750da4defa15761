// All that runs on a page with no thread. The readers and the overlay load only when one may be there.

/** @import { PageStatus } from "../types.js" */
/** @import { Session } from "./session.js" */

import { mayHoldThread } from "../reader/detect.js";
import { PageWatcher } from "./watcher.js";

/** @type {PageStatus} */
const NO_THREAD = { reader: null, posts: 0, hidden: 0, problem: null };
// A symbol, because an element's id would shadow a name.
const RUNNING = Symbol.for("answersift.tab");

class Tab {
  /** @type {Session | undefined} */
  #session;
  /** @type {Promise<Session> | undefined} */
  #starting;
  #isAllowed = true;
  #watcher = new PageWatcher(() => this.#check());

  constructor() {
    chrome.runtime.onMessage.addListener(({ type, name }, _sender, reply) => {
      if (type === "page-status") reply(this.#isAllowed ? (this.#session?.status ?? NO_THREAD) : null);
      if (type === "connection-changed") this.#session?.recheck();
      if (type === "command") this.#session?.overlay.run(name);
      if (type === "access-removed") chrome.runtime.sendMessage({ type: "may-read" }).then((may) => may || this.#stop());
    });
    if (document.readyState !== "loading") return;
    document.addEventListener("DOMContentLoaded", () => this.#watcher.checkNow());
    // Where the address alone promises a thread, the readers load while the page does.
    if (mayHoldThread(document.implementation.createHTMLDocument(), document.URL)) this.#startSession();
  }

  /** Start, or start again on a site that has been allowed anew. */
  resume() {
    this.#isAllowed = true;
    this.#session?.recheck();
    if (document.readyState !== "loading") this.#watcher.checkNow();
  }

  #stop() {
    this.#isAllowed = false;
    this.#watcher.stop();
    this.#session?.end();
  }

  async #check() {
    // Chromium leaves this script running after the extension is updated or turned off.
    if (!chrome.runtime?.id) this.#stop();
    if (!this.#isAllowed || document.readyState === "loading") return false;
    if (!this.#session && !mayHoldThread(document)) return false;
    this.#session = await this.#startSession();
    return this.#isAllowed && this.#session.read();
  }

  #startSession() {
    return (this.#starting ??= loadSession(() => this.#isAllowed && this.#watcher.checkNow()));
  }
}

/** @param {() => void} requestRead */
async function loadSession(requestRead) {
  // Any message starts a sleeping worker, which is then ready by the time the page has been read.
  chrome.runtime.sendMessage({ type: "wake" }).catch(() => {});
  /** @type {typeof import("./session.js")} */
  const { Session } = await import(chrome.runtime.getURL("joined/session.min.js"));
  return Session.start(requestRead);
}

// Injecting this script again only resumes a stopped page.
const world = /** @type {typeof globalThis & {[RUNNING]?: Tab}} */ (globalThis);
(world[RUNNING] ??= new Tab()).resume();
