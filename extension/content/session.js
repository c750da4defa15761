// Keeps one tab's overlay in step with its page, the settings, the marks and the daemon.

/** @import { Analysis, AnalyzeReply, Page, PageStatus, Thread } from "../types.js" */

import { Overlay } from "../overlay/index.js";
import { distanceFromView } from "../overlay/viewport.js";
import { readPageInSlices } from "../reader/index.js";
import { loadSettings, onSettingsChange } from "../shared/settings.js";
import { loadMarks, onMarksChange, saveMark } from "./marks.js";
import { hasSameContent, isSameThread, uneditedPosts, withDroppedPosts } from "./threads.js";

/** @typedef {Awaited<ReturnType<typeof loadSettings>>} Settings */

const RETRY = { first: 2000, last: 30_000 };
// A thread with more replies than this gets a first, quick analysis of those in view.
const LONG_THREAD = 20;
const FEWEST_IN_PREVIEW = 2;

export class Session {
  overlay = new Overlay(document, { onMark: (id, spam) => this.#mark(id, spam) });
  /** @type {Page | null} */
  #page = null;
  /** @type {{thread: Thread, page: Page, analysis: Analysis} | null} */
  #result = null;
  /** @type {Thread | null} The thread last sent, which needs no second request. */
  #sent = null;
  /** @type {string | null} */
  #problem = null;
  #notice = "";
  #analysing = false;
  #drawings = 0;
  #retryDelay = RETRY.first;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retryTimer;
  #settings;

  /** @param {() => void} requestRead */
  static async start(requestRead) {
    // Any message starts a sleeping worker, which is then ready by the time the page has been read.
    chrome.runtime.sendMessage({ type: "wake" }).catch(() => {});
    const session = new Session(await loadSettings());
    onSettingsChange((settings) => {
      if (settings.strictness !== session.#settings.strictness) session.#sent = null;
      session.#settings = settings;
      requestRead();
    });
    onMarksChange(() => session.#draw());
    document.addEventListener("visibilitychange", () => session.retry());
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
    return {
      reader: this.#page?.reader ?? null,
      posts: this.#page?.elements.size ?? 0,
      hidden: this.overlay.spamCount,
      problem: this.#problem,
    };
  }

  /** Read the page and act on it, without waiting for the daemon. Resolves to whether its posts changed. */
  async read() {
    const { disabledSites, features } = this.#settings;
    const wanted = !disabledSites.includes(location.hostname) && Object.values(features).some(Boolean);
    const page = wanted ? await readPageInSlices(document, location.href) : null;
    const earlier = this.#page;
    const continues = earlier && page && isSameThread(earlier.thread, page.thread);
    if (earlier && !continues) this.end();
    if (!page) return Boolean(earlier);

    this.#page = continues ? { ...page, thread: withDroppedPosts(earlier.thread, page.thread) } : page;
    this.#analyse();
    await this.#draw();
    return !continues || [...page.elements].some(([id, { body }]) => earlier.elements.get(id)?.body !== body);
  }

  /** Ask again if the last request failed. */
  retry() {
    if (!this.#problem || document.hidden || !chrome.runtime?.id) return;
    this.#sent = null;
    this.#analyse();
  }

  /** Forget the thread and restore the page. */
  end() {
    clearTimeout(this.#retryTimer);
    this.#page = this.#result = this.#sent = this.#problem = null;
    this.#notice = "";
    this.#drawings++;
    this.overlay.clear();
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
    const reply = await ask(thread);
    if (!this.#page || !isSameThread(thread, this.#page.thread)) return false;
    this.#problem = reply.ok ? null : reply.message;
    if (reply.ok) {
      this.#result = { thread, page, analysis: reply.analysis };
      this.#retryDelay = RETRY.first;
    } else if (reply.state !== "refused") {
      this.#retryTimer = setTimeout(() => this.retry(), this.#retryDelay);
      this.#retryDelay = Math.min(2 * this.#retryDelay, RETRY.last);
    }
    await this.#draw();
    return reply.ok;
  }

  async #draw() {
    const [page, result, drawing] = [this.#page, this.#result, ++this.#drawings];
    if (!page || !result) return;
    const marks = await loadMarks(page);
    if (drawing !== this.#drawings) return;
    // A verdict belongs to the text that was judged. An edited post keeps it while the next is on its way,
    // so that nothing flickers.
    const unedited = uneditedPosts(result.thread, page.thread);
    /** @param {string} id */
    const awaitsVerdict = (id) =>
      !this.#problem && result.page.elements.get(id)?.root === page.elements.get(id)?.root;
    const posts = result.analysis.posts.filter(({ id }) => unedited.has(id) || awaitsVerdict(id));
    const options = { features: this.#settings.features, marks, notice: this.#notice };
    await this.overlay.show(page, { ...result.analysis, posts }, options);
  }

  /**
   * @param {string} id
   * @param {boolean | null} spam
   */
  async #mark(id, spam) {
    if (!this.#page) return;
    try {
      await saveMark(this.#page, id, spam);
      this.#notice = "";
    } catch (error) {
      this.#notice = `The mark was not saved. ${/** @type {Error} */ (error).message}`;
      await this.#draw();
    }
  }
}

/**
 * @param {Thread} thread
 * @returns {Promise<AnalyzeReply>}
 */
async function ask(thread) {
  try {
    return await chrome.runtime.sendMessage({ type: "analyze", thread });
  } catch (error) {
    // The browser may stop the service worker in mid-request.
    return { ok: false, state: "down", message: /** @type {Error} */ (error).message };
  }
}

/**
 * The question and the replies in or near the window, or null where the whole thread is as quick.
 * @param {Page} page
 * @returns {Thread | null}
 */
function previewOf({ thread, elements }) {
  if (thread.answers.length <= LONG_THREAD) return null;
  const distances = thread.answers.map(({ id }) => {
    const body = elements.get(id)?.body;
    return body ? distanceFromView(body) : Infinity;
  });
  const reach = distances.toSorted((a, b) => a - b)[FEWEST_IN_PREVIEW - 1];
  const answers = thread.answers.filter((_, index) => distances[index] <= reach).slice(0, LONG_THREAD);
  return { ...thread, answers };
}
