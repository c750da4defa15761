// Draws an analysis on the page that it came from. It uses no extension API, so the local page shares it.

/** @import { Analysis, Command, Features, Page, Post } from "../types.js" */
/** @import { Learned } from "./overrule.js" */
/** @import { PostContext } from "./post-view.js" */
/** @import { PreferenceStore } from "./preferences.js" */
/** @import { FoundQuestion } from "./question-list.js" */

import { nextTask } from "../reader/next-task.js";
import { asideRuns } from "./asides.js";
import { Bar } from "./bar.js";
import { openCopiedFolds } from "./fold.js";
import { Guide } from "./guide.js";
import { overrule } from "./overrule.js";
import { PostView } from "./post-view.js";
import { pageStore } from "./preferences.js";
import { questionKey } from "./question-list.js";
import { SummaryBox } from "./summary.js";
import { postsById, summaryOf, WORDS } from "./verdicts.js";
import { distanceFromView, keepInPlace, textBeingRead } from "./viewport.js";
import { removeCopiedHosts } from "./widgets.js";

const ALL_FEATURES = { badges: true, spam: true, questions: true };
// Each slice also costs the browser a frame. Its layout grows with the posts changed, but its painting grows with
// the whole page, so small slices make a long thread slow.
const SLICE = { milliseconds: 6, posts: 150 };
const MOST_IN_VIEW = 40;

/**
 * @typedef {object} ShowOptions
 * @property {Features} [features]
 * @property {Map<string, boolean>} [marks] The reader's spam verdicts, by post id.
 * @property {Map<string, Learned>} [learned]
 * @property {string} [notice] A message for the bar.
 * @property {boolean} [continues] More replies follow than the page holds.
 * @property {boolean} [provisional] The analysis covers only some posts, and a whole one is on its way.
 */

/**
 * @typedef {object} Shown
 * @property {Page} page
 * @property {Analysis} given
 * @property {ShowOptions} options
 * @property {Analysis} analysis With the reader's marks applied.
 * @property {Map<string, Post>} written
 */

export class Overlay {
  /** @type {Map<string, PostView>} In the thread's order. */
  #views = new Map();
  /** @type {Shown | undefined} */
  #shown;
  /** @type {Set<Element>} */
  #postElements = new Set();
  /** @type {Set<string>} */
  #openedAsides = new Set();
  #asideCount = 0;
  /** @type {PostContext} */
  #context;
  #preferences;
  #guide;
  #summary;
  #bar;
  /** @param {Event & {navigationType?: string | null}} event */
  #onNavigation = (event) => {
    // Some sites rewrite the address to name whichever post is scrolled into view.
    if (event.type !== "hashchange" && event.navigationType !== "push") return;
    for (const view of this.#views.values()) if (view.isFolded && view.isLinkedTo) this.#setOpen([view], true);
  };

  /**
   * @param {Document} document
   * @param {object} [options]
   * @param {Element} [options.barContainer] Without it, the bar floats in a corner of the window.
   * @param {(id: string, spam: boolean | null) => void} [options.onMark] Null takes a mark back.
   * @param {PreferenceStore} [options.preferences]
   */
  constructor(document, { barContainer, onMark, preferences = pageStore } = {}) {
    this.#preferences = preferences;
    this.#guide = new Guide(document, {
      elementsOf: (id) => this.#shown?.page.elements.get(id),
      nameOf: (id) => `Post by ${this.#shown?.written.get(id)?.author ?? "a reader"}`,
      questions: () => this.#questions,
      reveal: (id) => this.#reveal(id),
      announce: (text) => this.#bar.announce(text),
    });
    this.#context = {
      document,
      onMark,
      guide: this.#guide,
      opened: new Map(),
      onOpen: (view, open) => this.#setOpen([view], open),
      repliesInside: ({ root, body }) =>
        [...root.querySelectorAll("*")].filter((inner) => inner !== body && this.#postElements.has(inner)),
    };
    this.#summary = new SummaryBox(document, this.#guide, (summaryShrunk) => {
      // The summary's own button stays under the pointer, so nothing else is kept in place.
      preferences.save({ summaryShrunk });
      this.#drawSummary();
    });
    this.#bar = new Bar(document, barContainer, this.#guide, {
      onCommand: (command, backwards, keepFocus) => this.run(command, backwards, keepFocus),
      onShrink: (barShrunk) => {
        preferences.save({ barShrunk });
        this.#drawBar();
      },
    });
  }

  /** How many posts count as spam, whether folded or opened. */
  get spamCount() {
    return this.#spam.length;
  }

  /**
   * Bring the page in line with an analysis, nearest posts first and in short slices. A later call takes
   * over from an unfinished one.
   * @param {Page} page
   * @param {Analysis} given
   * @param {ShowOptions} [options]
   */
  async show(page, given, options = {}) {
    const { features = ALL_FEATURES, marks = new Map(), learned = new Map() } = options;
    const analysis = overrule(given, page.thread.question.id, marks, learned);
    const written = postsById(page.thread);
    const shown = (this.#shown = { page, given, options, analysis, written });
    const { document } = this.#context;
    this.#listen("addEventListener");
    this.#postElements = new Set([...page.elements.values()].flatMap(({ root, body }) => [root, body]));

    const runs = features.badges ? asideRuns(analysis, written, (id) => page.elements.has(id) && !marks.has(id)) : [];
    this.#asideCount = runs.reduce((count, { ids }) => count + ids.length, 0);
    const folding = this.#preferences.load().answersOnly ? runs : [];
    const runOf = new Map(folding.flatMap((run) => run.ids.map((id) => [id, run])));
    const previous = this.#views;
    this.#views = new Map();
    for (const post of analysis.posts) {
      const isReply = post.id !== page.thread.question.id;
      const found = page.elements.get(post.id);
      if (isReply && !found) continue;
      // The opening post's container may hold the title and much else.
      const elements = found && !isReply ? { root: found.body, body: found.body } : found;
      const title = isReply ? null : page.titleElement;
      const state = {
        post,
        analysis,
        written,
        elements,
        title,
        mark: marks.get(post.id),
        run: runOf.get(post.id),
        features,
      };
      const view = previous.get(post.id) ?? new PostView(state, this.#context);
      if (state.run && !previous.get(post.id)?.state.run && view.isLinkedTo) this.#openedAsides.add(post.id);
      view.state = state;
      this.#views.set(post.id, view);
    }
    for (const run of folding) run.open = run.ids.some((id) => this.#openedAsides.has(id));

    const nearest = this.#nearestFirst();
    keepInPlace(anchorAmong(nearest), () => {
      for (const [id, view] of previous) if (!this.#views.has(id)) view.remove();
      removeCopiedHosts(document);
      openCopiedFolds(document);
      this.#drawSummary();
    });
    const queue = [...nearest];
    while (queue.length) {
      keepInPlace(anchorAmong(nearest), () => drawSlice(queue));
      if (queue.length) await nextTask();
      if (this.#shown !== shown) return;
    }
    this.#drawBar();
  }

  /** Leave the page as it was found. */
  clear() {
    keepInPlace(anchorAmong(this.#nearestFirst()), () => {
      for (const view of this.#views.values()) view.remove();
      this.#summary.remove();
    });
    this.#listen("removeEventListener");
    this.#guide.clear();
    this.#bar.remove();
    for (const collection of [this.#postElements, this.#views, this.#context.opened, this.#openedAsides])
      collection.clear();
    this.#shown = undefined;
  }

  /**
   * @param {Command} command
   * @param {boolean} [backwards]
   * @param {boolean} [keepFocus] For a button that the keyboard may press again.
   */
  run(command, backwards = false, keepFocus = false) {
    const actions = {
      "best-answer": () => this.#guide.toPost(this.#best ?? "", { name: WORDS.best }),
      "next-good": () => this.#guide.stepToGood(this.#good, backwards, keepFocus),
      "next-question": () => this.#guide.stepToQuestion(backwards, keepFocus),
      "toggle-hidden": () => this.#toggleHidden(),
      "answers-only": () => this.#toggleAnswersOnly(),
    };
    actions[command]();
  }

  get #spam() {
    return [...this.#views.values()].filter((view) => view.isSpam);
  }

  get #best() {
    const view = this.#views.get(this.#shown?.analysis.best ?? "");
    return view?.verdicts[0]?.kind === "best" ? view.id : undefined;
  }

  get #good() {
    const isGood = (/** @type {PostView} */ view) => view.state.post.quality?.label === "good" && view.verdicts.length;
    return [...this.#views.values()].filter(isGood).map(({ id }) => id);
  }

  /** @returns {FoundQuestion[]} */
  get #questions() {
    if (!this.#shown) return [];
    const { written, options, page } = this.#shown;
    const open = page.thread.partial || options.continues ? "No answer on this page" : "Still open";
    const unanswered = options.provisional ? "" : open;
    /** @param {string | null} id */
    const outcomeOf = (id) => (id ? `Answered by ${written.get(id)?.author ?? "a reader"}` : unanswered);
    return [...this.#views.values()].flatMap(({ id, ranges, state }) =>
      state.post.questions.flatMap((question, index) => {
        const [range, author, outcome] = [ranges[index], written.get(id)?.author, outcomeOf(question.answered_by)];
        return range ? [{ key: questionKey(id, index), post: id, question, author, range, outcome }] : [];
      }),
    );
  }

  /** @param {"addEventListener" | "removeEventListener"} method */
  #listen(method) {
    window[method]("hashchange", this.#onNavigation);
    window[method]("click", /** @type {EventListener} */ (this.#guide.onClick));
    window.navigation?.[method]("currententrychange", this.#onNavigation);
  }

  #nearestFirst() {
    return [...this.#views.values()]
      .map((view) => ({ view, far: view.state.elements ? distanceFromView(view.state.elements.root) : 0 }))
      .sort((a, b) => a.far - b.far)
      .map(({ view }) => view);
  }

  #drawSummary() {
    if (!this.#shown) return;
    const { page, analysis, options } = this.#shown;
    const summary = (options.features ?? ALL_FEATURES).badges
      ? summaryOf(page.thread, analysis, options.continues)
      : null;
    this.#summary.draw(summary, page, this.#preferences.load().summaryShrunk);
  }

  #drawBar() {
    if (!this.#shown) return;
    const spam = this.#spam;
    const rated = [...this.#views.values()].filter(({ state }) => state.features.badges);
    this.#bar.draw({
      ...this.#preferences.load(),
      hasBest: this.#best !== undefined,
      good: this.#good.length,
      spam: spam.length,
      folded: spam.filter((view) => view.isFolded).length,
      asides: this.#asideCount,
      questions: this.#questions,
      related: this.#shown.analysis.related,
      notice: this.#shown.options.notice ?? "",
      notes: rated.flatMap(({ state }) => state.post.quality?.note ?? []),
      hasBadges: rated.some(({ state }) => state.post.quality?.label),
    });
  }

  /** @param {string} id */
  #reveal(id) {
    for (const view of this.#views.values()) view.badge?.hideCard();
    const view = this.#views.get(id);
    if (view?.isFolded) this.#setOpen([view], true);
  }

  /**
   * An aside opens and closes with the rest of its run.
   * @param {PostView[]} views
   * @param {boolean} open
   */
  #setOpen(views, open) {
    for (const {
      id,
      state: { run },
    } of views) {
      if (run) {
        run.open = open;
        for (const member of run.ids) this.#openedAsides[open ? "add" : "delete"](member);
      } else {
        this.#context.opened.set(id, open);
      }
      for (const member of run?.ids ?? [id]) this.#views.get(member)?.drawFold();
    }
    this.#drawBar();
  }

  #toggleHidden() {
    const spam = this.#spam;
    const open = spam.some((view) => view.isFolded);
    keepInPlace(anchorAmong(this.#nearestFirst()), () => this.#setOpen(spam, open));
    if (spam.length) this.#bar.announce(open ? "Hidden posts shown" : "Spam hidden");
  }

  #toggleAnswersOnly() {
    if (!this.#shown) return;
    const answersOnly = !this.#preferences.load().answersOnly;
    this.#preferences.save({ answersOnly });
    this.#openedAsides.clear();
    this.#bar.announce(answersOnly ? "Showing answers only" : "Showing all replies");
    void this.show(this.#shown.page, this.#shown.given, this.#shown.options);
  }
}

/**
 * The text that must not move. A post that may be about to fold cannot serve.
 * @param {PostView[]} nearestFirst
 */
function anchorAmong(nearestFirst) {
  const staying = nearestFirst.slice(0, MOST_IN_VIEW).filter((view) => !view.isSpam && !view.state.run);
  return textBeingRead(staying.flatMap(({ state }) => state.elements?.body ?? []));
}

/** @param {PostView[]} queue */
function drawSlice(queue) {
  const deadline = performance.now() + SLICE.milliseconds;
  for (let drawn = 0; drawn < SLICE.posts && performance.now() < deadline; drawn++) queue.shift()?.draw();
}
