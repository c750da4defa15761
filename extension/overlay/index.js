// Draws an analysis on the page that it came from. It uses no extension API, so the local page shares it.

/** @import { Analysis, Command, Features, Page } from "../types.js" */
/** @import { PostContext } from "./post-view.js" */
/** @import { FoundQuestion } from "./question-list.js" */

import { nextTask } from "../reader/next-task.js";
import { Bar } from "./bar.js";
import { openCopiedFolds } from "./fold.js";
import { currentPaint } from "./highlights.js";
import { PostView } from "./post-view.js";
import { questionKey } from "./question-list.js";
import { distanceFromView, keepInPlace, nextStop, scrollToRange } from "./viewport.js";
import { removeCopiedHosts } from "./widgets.js";

const ALL_FEATURES = { badges: true, spam: true, questions: true };
// Each slice also costs the browser a layout, which grows with the posts changed.
const SLICE = { milliseconds: 6, posts: 40 };

export class Overlay {
  /** @type {Map<string, PostView>} In the thread's order. */
  #views = new Map();
  /** @type {{page: Page, analysis: Analysis, notice: string} | undefined} */
  #shown;
  /** @type {Set<Element>} */
  #postElements = new Set();
  /** @type {{answer?: PostView, question?: FoundQuestion}} */
  #visited = {};
  /** @type {PostContext} */
  #context;
  #bar;
  /** @param {Event & {navigationType?: string | null}} event */
  #onNavigation = (event) => {
    // Some sites rewrite the address to name whichever post is scrolled into view.
    if (event.type !== "hashchange" && event.navigationType !== "push") return;
    for (const view of this.#spam) view.openIfLinkedTo();
    this.#drawBar();
  };

  /**
   * @param {Document} document
   * @param {object} [options]
   * @param {Element} [options.barContainer] Without it, the bar floats in a corner of the window.
   * @param {(id: string, spam: boolean | null) => void} [options.onMark] Null takes a mark back.
   */
  constructor(document, { barContainer, onMark } = {}) {
    this.#context = {
      document,
      onMark,
      opened: new Map(),
      onToggle: () => this.#drawBar(),
      repliesInside: ({ root, body }) =>
        [...root.querySelectorAll("*")].filter((inner) => inner !== body && this.#postElements.has(inner)),
    };
    this.#bar = new Bar(
      document,
      barContainer,
      (command, backwards) => this.run(command, backwards),
      ({ key }) => this.#visitQuestion(this.#questions.find((found) => found.key === key)),
    );
  }

  /** How many posts count as spam, whether folded or opened. */
  get spamCount() {
    return this.#spam.length;
  }

  /**
   * Bring the page in line with an analysis, nearest posts first and in short slices. A later call takes
   * over from an unfinished one.
   * @param {Page} page
   * @param {Analysis} analysis
   * @param {object} [options]
   * @param {Features} [options.features]
   * @param {Map<string, boolean>} [options.marks] The reader's spam verdicts, by post id.
   * @param {string} [options.notice] A message for the bar.
   */
  async show(page, analysis, { features = ALL_FEATURES, marks = new Map(), notice = "" } = {}) {
    const shown = (this.#shown = { page, analysis, notice });
    const { document } = this.#context;
    addEventListener("hashchange", this.#onNavigation);
    window.navigation?.addEventListener("currententrychange", this.#onNavigation);
    this.#postElements = new Set([...page.elements.values()].flatMap(({ root, body }) => [root, body]));
    const previous = this.#views;
    this.#views = new Map();
    for (const post of analysis.posts) {
      const isReply = post.id !== page.thread.question.id;
      const elements = page.elements.get(post.id);
      if (isReply && !elements) continue;
      const title = isReply ? null : page.titleElement;
      const state = { analysis: post, elements, title, isReply, mark: marks.get(post.id), features };
      const view = previous.get(post.id) ?? new PostView(state, this.#context);
      view.state = state;
      this.#views.set(post.id, view);
    }

    const queue = this.#nearestFirst();
    const anchor = this.#anchor(queue);
    keepInPlace(anchor, () => {
      for (const [id, view] of previous) if (!this.#views.has(id)) view.remove();
      removeCopiedHosts(document);
      openCopiedFolds(document);
    });
    const nearest = [...queue];
    while (queue.length) {
      keepInPlace(this.#anchor(nearest), () => drawSlice(queue));
      if (queue.length) await nextTask();
      if (this.#shown !== shown) return;
    }
    this.#drawBar();
  }

  /** Leave the page as it was found. */
  clear() {
    keepInPlace(this.#anchor(this.#nearestFirst()), () => {
      for (const view of this.#views.values()) view.remove();
    });
    removeEventListener("hashchange", this.#onNavigation);
    window.navigation?.removeEventListener("currententrychange", this.#onNavigation);
    this.#postElements.clear();
    this.#visitQuestion(undefined);
    this.#bar.remove();
    this.#views.clear();
    this.#context.opened.clear();
    this.#visited = {};
    this.#shown = undefined;
  }

  /**
   * @param {Command} command
   * @param {boolean} [backwards]
   */
  run(command, backwards = false) {
    const actions = {
      "best-answer": () => this.#visitAnswer(this.#ranking.find(isReachable), "Best answer"),
      "next-good": () => this.#stepToGood(backwards),
      "next-question": () => this.#stepToQuestion(backwards),
      "toggle-hidden": () => this.#toggleHidden(),
    };
    actions[command]();
  }

  get #spam() {
    return [...this.#views.values()].filter((view) => view.isSpam);
  }

  get #good() {
    return this.#labelled("good");
  }

  /** The good and fair answers, best first. */
  get #ranking() {
    /** @param {PostView} view */
    const score = (view) => view.state.analysis.quality?.score ?? 0;
    return [this.#good, this.#labelled("fair")].flatMap((views) => views.sort((a, b) => score(b) - score(a)));
  }

  /** @returns {FoundQuestion[]} */
  get #questions() {
    const thread = this.#shown?.page.thread;
    const posts = thread ? [thread.question, ...thread.answers] : [];
    const authors = new Map(posts.map(({ id, author }) => [id, author]));
    return [...this.#views.values()].flatMap(({ id, ranges, state }) =>
      state.analysis.questions.flatMap((question, index) => {
        const range = ranges[index];
        return range ? [{ key: questionKey(id, index), question, author: authors.get(id), range }] : [];
      }),
    );
  }

  /** @param {string} label */
  #labelled(label) {
    return [...this.#views.values()].filter((view) => view.badge?.host.dataset.label === label);
  }

  #nearestFirst() {
    return [...this.#views.values()]
      .map((view) => ({ view, far: view.state.elements ? distanceFromView(view.state.elements.root) : 0 }))
      .sort((a, b) => a.far - b.far)
      .map(({ view }) => view);
  }

  /**
   * The text being read, which must not move.
   * @param {PostView[]} nearestFirst
   */
  #anchor(nearestFirst) {
    return nearestFirst
      .slice(0, SLICE.posts)
      .map((view) => (view.isSpam ? undefined : view.state.elements?.body))
      .find((body) => body && !distanceFromView(body));
  }

  #drawBar() {
    if (!this.#shown) return;
    const spam = this.#spam;
    const replies = [...this.#views.values()].filter(({ state }) => state.isReply && state.features.badges);
    const notes = replies.flatMap(({ state }) => state.analysis.quality?.note ?? []);
    const questions = this.#questions;
    this.#bar.draw({
      hasBest: this.#ranking.length > 0,
      good: this.#good.length,
      spam: spam.length,
      folded: spam.filter((view) => view.isFolded).length,
      questions,
      related: this.#shown.analysis.related,
      notice: this.#shown.notice,
      notes,
      hasBadges: replies.some((view) => view.badge),
    });
    if (!questions.some(({ key }) => key === this.#visited.question?.key)) this.#visitQuestion(undefined);
  }

  /** @param {boolean} backwards */
  #stepToGood(backwards) {
    const good = this.#good.filter(isReachable);
    const badges = good.flatMap(({ badge }) => badge?.button ?? []);
    const index = nextStop(badges, good.findIndex((view) => view === this.#visited.answer), backwards);
    this.#visitAnswer(good[index], `Good answer ${index + 1} of ${good.length}`);
  }

  /** @param {boolean} backwards */
  #stepToQuestion(backwards) {
    const questions = this.#questions.filter(({ range }) => distanceFromView(range) < Infinity);
    const last = questions.findIndex(({ key }) => key === this.#visited.question?.key);
    this.#visitQuestion(questions[nextStop(questions.map(({ range }) => range), last, backwards)]);
  }

  /**
   * @param {PostView | undefined} view
   * @param {string} announcement
   */
  #visitAnswer(view, announcement) {
    if (!view?.badge) return;
    this.#visited.answer?.badge?.button.part.remove("current");
    this.#visited.answer = view;
    const { button } = view.badge;
    button.part.add("current");
    button.scrollIntoView({ block: "start", behavior: "instant" });
    // The focus stays on a button of the bar, so that it can be pressed again.
    if (this.#bar.host.shadowRoot?.activeElement) this.#bar.announce(announcement);
    else button.focus({ preventScroll: true });
  }

  /** @param {FoundQuestion | undefined} found */
  #visitQuestion(found) {
    currentPaint.replace([this.#visited.question?.range ?? null], [found?.range ?? null]);
    this.#visited.question = found;
    if (!found) return;
    scrollToRange(found.range);
    this.#bar.announce(found.question.text);
  }

  #toggleHidden() {
    const spam = this.#spam;
    const open = spam.some((view) => view.isFolded);
    keepInPlace(this.#anchor(this.#nearestFirst()), () => {
      for (const view of spam) view.setOpen(open);
    });
    this.#drawBar();
    if (spam.length) this.#bar.announce(open ? "Hidden posts shown" : "Spam hidden");
  }
}

/**
 * False for a post that the site has collapsed.
 * @param {PostView} view
 */
function isReachable({ badge }) {
  return badge?.button.checkVisibility();
}

/** @param {PostView[]} queue */
function drawSlice(queue) {
  const deadline = performance.now() + SLICE.milliseconds;
  for (let drawn = 0; drawn < SLICE.posts && performance.now() < deadline; drawn++) queue.shift()?.draw();
}
