// Everything drawn on one post. Drawing again changes only what differs.

/** @import { Analysis, Features, Post, PostAnalysis, PostElements, Question } from "../types.js" */
/** @import { Run } from "./asides.js" */
/** @import { Line } from "./fold.js" */
/** @import { Guide } from "./guide.js" */

import { Badge } from "./badge.js";
import { createCard } from "./card.js";
import { Fold } from "./fold.js";
import { answeredPaint, questionPaint } from "./highlights.js";
import { isPermalinkTarget } from "./permalink.js";
import { findRanges } from "./ranges.js";
import { badgesOf } from "./verdicts.js";

const MAX_QUESTIONS = 200;

/**
 * @typedef {object} PostState
 * @property {PostAnalysis} post
 * @property {Analysis} analysis
 * @property {Map<string, Post>} written Every post and comment of the thread.
 * @property {PostElements | undefined} elements Absent for the opening post on a later page.
 * @property {Element | null} title Set on the opening post.
 * @property {boolean | undefined} mark
 * @property {Run | undefined} run The asides that it is folded with.
 * @property {Features} features
 */

/**
 * @typedef {object} PostContext
 * @property {Document} document
 * @property {Guide} guide
 * @property {Map<string, boolean>} opened Outlives the view, since sites drop posts that scroll away.
 * @property {(post: PostElements) => Element[]} repliesInside
 * @property {(view: PostView, open: boolean) => void} onOpen
 * @property {((id: string, spam: boolean | null) => void) | undefined} onMark
 */

export class PostView {
  /** @type {Badge | undefined} */
  badge;
  /** @type {Fold | undefined} */
  fold;
  /** @type {(Range | null)[]} One for each of the post's questions. */
  ranges = [];
  #context;

  /**
   * @param {PostState} state
   * @param {PostContext} context
   */
  constructor(state, context) {
    this.id = state.post.id;
    this.state = state;
    this.#context = context;
  }

  get isSpam() {
    return this.state.features.spam && this.state.post.spam.hidden;
  }

  get isFolded() {
    return this.isSpam ? !this.#context.opened.get(this.id) : this.state.run?.open === false;
  }

  get isLinkedTo() {
    const post = this.state.elements;
    return Boolean(post && isPermalinkTarget(this.id, post.root, this.#context.repliesInside(post)));
  }

  /** A caution is a warning about spam too, so either feature shows it. */
  get verdicts() {
    const { post, analysis, features } = this.state;
    const shown = !this.isSpam && (features.badges || (features.spam && post.spam.caution));
    return shown ? badgesOf(post, analysis) : [];
  }

  draw() {
    const hadFocus = [this.badge, this.fold].some((widget) => widget?.host.shadowRoot?.activeElement);
    this.drawFold();
    this.#drawBadge();
    this.#drawQuestions();
    // Marking a post removes the button that was pressed.
    if (hadFocus && this.#context.document.activeElement === this.#context.document.body) {
      const buttons = [this.fold?.toggle, this.fold?.markButton, this.badge?.button];
      buttons.find((button) => button?.checkVisibility())?.focus({ preventScroll: true });
    }
  }

  remove() {
    this.badge?.remove();
    this.fold?.remove();
    this.#paint([], []);
  }

  drawFold() {
    const { elements, mark, run } = this.state;
    const { document, opened, repliesInside, onOpen } = this.#context;
    if (!elements || !(this.isSpam || run || mark !== undefined)) {
      this.fold?.remove();
      this.fold = undefined;
      return;
    }
    if (this.isSpam && !opened.has(this.id)) opened.set(this.id, this.isLinkedTo);
    this.fold ??= new Fold(document, (open) => onOpen(this, open));
    this.fold.draw(elements, repliesInside(elements), !this.isFolded, this.#line());
  }

  /**
   * A mark always keeps its line, because Undo is there.
   * @returns {Line | null}
   */
  #line() {
    const { post, mark, run } = this.state;
    if (run) return run.ids[0] === this.id ? { title: run.words, spoken: run.words, reason: "" } : null;
    const isMarked = mark !== undefined;
    const reason = isMarked
      ? `You marked this as ${mark ? "spam" : "not spam"}`
      : post.spam.reasons.join(" · ") || "Looks like spam";
    const action = { words: isMarked ? "Undo" : "Not spam", run: () => this.#mark(isMarked ? null : false) };
    return {
      title: this.isSpam ? (mark ? "Spam" : "Likely spam") : null,
      spoken: `post. ${reason}`,
      reason,
      mark: this.#context.onMark && action,
    };
  }

  /** @param {boolean | null} spam */
  #mark(spam) {
    // A post that is spam afterwards starts folded, even where the address links to it.
    if (spam !== false) this.#context.opened.set(this.id, false);
    this.#context.onMark?.(this.id, spam);
  }

  #drawBadge() {
    const { elements, post, features, mark } = this.state;
    const { document, guide, onMark } = this.#context;
    const { verdicts } = this;
    const needsMenu = onMark && features.spam && !this.isSpam && mark === undefined;
    // In an editor, a badge would be saved as part of the post.
    const isEditor = /** @type {HTMLElement | undefined} */ (elements?.body)?.isContentEditable;
    if (!elements || !(verdicts.length || needsMenu) || isEditor) {
      this.badge?.remove();
      this.badge = undefined;
      return;
    }
    this.badge ??= new Badge(document, () =>
      createCard(
        document,
        this.state.post,
        this.verdicts,
        { ...this.state, guide },
        onMark && (() => this.#mark(true)),
      ),
    );
    this.badge.draw(elements.body, verdicts, post.spam.caution ? [post.spam.caution] : (post.quality?.reasons ?? []));
  }

  #drawQuestions() {
    const { elements, title, post, features } = this.state;
    const questions = features.questions && !this.isSpam ? post.questions.slice(0, MAX_QUESTIONS) : [];
    /** @type {(element: Element | null | undefined, wanted: Question[]) => (Range | null)[]} */
    const find = (element, wanted) =>
      element
        ? findRanges(
            element,
            wanted.map(({ text }) => text),
          )
        : [];
    const inTitle = find(
      title,
      questions.filter((question) => question.in_title),
    );
    const inBody = find(
      elements?.body,
      questions.filter((question) => !question.in_title),
    );
    const ranges = questions.map((question) => (question.in_title ? inTitle : inBody).shift() ?? null);
    this.#paint(
      ranges,
      ranges.filter((_, index) => this.#context.guide.jumpTo(questions[index].answered_by ?? "")),
    );
  }

  /**
   * @param {(Range | null)[]} ranges
   * @param {(Range | null)[]} answered
   */
  #paint(ranges, answered) {
    questionPaint.replace(this.ranges, ranges);
    answeredPaint.replace(this.ranges, answered);
    this.ranges = ranges;
  }
}
