// Keeps one tab's overlay in step with its page, the settings, the marks and the daemon.

/** @import { Preferences } from "../overlay/preferences.js" */
/** @import { Settings } from "../shared/settings.js" */
/** @import { Analysis, AnalyzeReply, Page, PageStatus, Refusal, Thread } from "../types.js" */

import { Overlay } from "../overlay/index.js";
import { readPageInSlices } from "../reader/index.js";
import { isReading, loadSettings, onSettingsChange } from "../shared/settings.js";
import { hasMoreReplies } from "./extent.js";
import { loadMarks, onMarksChange, preloadMarks, saveMark } from "./marks.js";
import { previewOf, settledPart } from "./preview.js";
import { hasSameContent, isSameThread, postsOf, uneditedPosts, withDroppedPosts } from "./threads.js";

const RETRY = { first: 2000, last: 30_000 };
// The daemon cannot call the browser, so a tab in view asks whether it has been paused.
const PAUSE_CHECK_MS = 1500;
const RELOADED = "The mark was not saved, because the extension was reloaded. Reload this page, then mark it again.";

export class Session {
  overlay = new Overlay(document, {
    onMark: (id, spam) => (this.#marking = this.#marking.then(() => this.#mark(id, spam))),
    preferences: { load: () => this.#settings.view, save: (change) => this.#prefer(change) },
  });
  /** @type {Page | null} */
  #page = null;
  /** @type {{thread: Thread, page: Page, analysis: Analysis, provisional: boolean} | null} */
  #result = null;
  /** @type {Thread | null} The thread last sent, which needs no second request. */
  #sent = null;
  /** @type {Refusal | null} */
  #refusal = null;
  /** @type {Awaited<ReturnType<typeof loadMarks>> | undefined} */
  #marks;
  #marking = Promise.resolve();
  #notice = "";
  #analysing = false;
  #drawings = 0;
  #endings = 0;
  #retryDelay = RETRY.first;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retryTimer;
  #settings;

  /** @param {() => void} requestRead */
  static async start(requestRead) {
    void preloadMarks();
    const session = new Session(await loadSettings());
    onSettingsChange((settings) => {
      if (settings.strictness !== session.#settings.strictness) session.#sent = null;
      session.#settings = settings;
      requestRead();
    });
    onMarksChange(() => session.#draw());
    document.addEventListener("visibilitychange", () => document.hidden || session.recheck());
    setInterval(() => document.hidden || session.#checkIfStopped(), PAUSE_CHECK_MS);
    // A page kept for the Back button has heard no messages meanwhile.
    addEventListener("pageshow", async ({ persisted }) => {
      if (!persisted) return;
      session.#settings = await loadSettings();
      requestRead();
    });
    return session;
  }

  /** @param {Settings} settings */
  constructor(settings) {
    this.#settings = settings;
  }

  /** @returns {PageStatus} */
  get status() {
    const page = this.#page;
    return {
      reader: page?.reader ?? null,
      posts: page ? postsOf(page.thread).filter(({ id }) => page.elements.has(id)).length : 0,
      hidden: this.overlay.spamCount,
      problem: this.#refusal?.message ?? null,
    };
  }

  /** Read the page and act on it, without waiting for the daemon. Resolves to whether its posts changed. */
  async read() {
    const endings = this.#endings;
    const page = isReading(this.#settings, location.hostname) ? await readPageInSlices(document, location.href) : null;
    if (endings !== this.#endings) return false;
    const earlier = this.#page;
    const continues = earlier && page && isSameThread(earlier.thread, page.thread);
    if (earlier && !continues) this.end();
    if (!page) return Boolean(earlier);

    this.#page = continues ? { ...page, thread: withDroppedPosts(earlier.thread, page.thread) } : page;
    this.#analyse();
    await this.#draw();
    return !continues || [...page.elements].some(([id, { body }]) => earlier.elements.get(id)?.body !== body);
  }

  /** The connection may have changed: ask again after a refusal, and stop after a pause. */
  recheck() {
    if (this.#refusal && !document.hidden && chrome.runtime?.id) {
      this.#sent = null;
      this.#analyse();
    } else {
      this.#checkIfStopped();
    }
  }

  /** Forget the thread and restore the page. */
  end() {
    clearTimeout(this.#retryTimer);
    this.#page = this.#result = this.#sent = this.#refusal = null;
    this.#notice = "";
    this.#drawings++;
    this.#endings++;
    this.overlay.clear();
  }

  async #checkIfStopped() {
    if (!(this.#result || this.#refusal?.state === "paused") || !chrome.runtime?.id) return;
    const reply = await ask({ type: "may-analyze" });
    if (!reply.ok && isStop(reply)) this.#refuse(reply);
    else if (reply.ok && this.#refusal?.state === "paused" && !document.hidden) this.recheck();
  }

  /** One request at a time: changes that arrive meanwhile go into the next. */
  async #analyse() {
    if (this.#analysing) return;
    this.#analysing = true;
    try {
      while (this.#page && !(this.#sent && hasSameContent(this.#sent, this.#page.thread))) {
        const page = this.#page;
        this.#sent = page.thread;
        const preview = this.#result ? null : previewOf(page);
        if (!preview || (await this.#request(preview, page))) await this.#request(page.thread, page);
      }
    } finally {
      this.#analysing = false;
    }
  }

  /**
   * @param {Thread} thread
   * @param {Page} page Where it was read.
   */
  async #request(thread, page) {
    clearTimeout(this.#retryTimer);
    /** @type {AnalyzeReply} */
    const reply = await ask({ type: "analyze", thread });
    if (!this.#page || !isSameThread(thread, this.#page.thread)) return false;
    if (reply.ok) {
      const provisional = thread !== page.thread;
      this.#result = {
        thread,
        page,
        provisional,
        analysis: provisional ? settledPart(reply.analysis) : reply.analysis,
      };
      this.#refusal = null;
      this.#retryDelay = RETRY.first;
    } else {
      this.#refuse(reply);
    }
    // Not awaited: after a preview, the daemon works while the page is drawn.
    void this.#draw();
    return reply.ok;
  }

  /** @param {Refusal} refusal */
  #refuse(refusal) {
    if (!this.#page) return;
    this.#refusal = refusal;
    if (isStop(refusal)) {
      this.#result = null;
      this.#drawings++;
      this.overlay.clear();
    } else if (refusal.state !== "refused") {
      this.#retryTimer = setTimeout(() => this.recheck(), this.#retryDelay);
      this.#retryDelay = Math.min(2 * this.#retryDelay, RETRY.last);
    }
  }

  async #draw() {
    const [page, result, drawing] = [this.#page, this.#result, ++this.#drawings];
    if (!page || !result) return;
    // Once the extension has been reloaded, this script can no longer reach its storage.
    if (chrome.runtime?.id) this.#marks = await loadMarks(page.thread);
    if (drawing !== this.#drawings) return;
    // A verdict belongs to the text that was judged. An edited post keeps it while the next is on its way,
    // so that nothing flickers.
    const unedited = uneditedPosts(result.thread, page.thread);
    /** @param {string} id */
    const awaitsVerdict = (id) => !this.#refusal && result.page.elements.get(id)?.root === page.elements.get(id)?.root;
    const posts = result.analysis.posts.filter(({ id }) => unedited.has(id) || awaitsVerdict(id));
    const { features } = this.#settings;
    await this.overlay.show(
      page,
      { ...result.analysis, posts },
      {
        features,
        marks: this.#marks?.marks,
        learned: features.spam ? this.#marks?.learned : undefined,
        notice: this.#notice,
        provisional: result.provisional,
        continues: hasMoreReplies(document, page.thread),
      },
    );
  }

  /**
   * @param {string} id
   * @param {boolean | null} spam
   */
  async #mark(id, spam) {
    if (!this.#page) return;
    try {
      await saveMark(this.#page.thread, id, spam);
      this.#notice = "";
    } catch (error) {
      this.#notice = chrome.runtime?.id ? `The mark was not saved. ${/** @type {Error} */ (error).message}` : RELOADED;
    }
    await this.#draw();
  }

  /** @param {Partial<Preferences>} change */
  #prefer(change) {
    this.#settings = { ...this.#settings, view: { ...this.#settings.view, ...change } };
    // Where it cannot be stored, the choice lasts for this page.
    void ask({ type: "prefer", change });
  }
}

/**
 * The reader has said "stop", as opposed to a failure, after which a page keeps its results.
 * @param {Refusal} refusal
 */
function isStop({ state }) {
  return state === "paused" || state === "forbidden";
}

/**
 * @param {object} message
 * @returns {Promise<AnalyzeReply>}
 */
async function ask(message) {
  try {
    return await chrome.runtime.sendMessage(message);
  } catch (error) {
    // The browser may stop the service worker in mid-request.
    return { ok: false, state: "down", message: /** @type {Error} */ (error).message };
  }
}
