// Everything drawn on one post. Drawing again changes only what differs.

/** @import { Features, PostAnalysis, PostElements, Question } from "../types.js" */

import { Badge } from "./badge.js";
import { Fold } from "./fold.js";
import { questionPaint } from "./highlights.js";
import { isPermalinkTarget } from "./permalink.js";
import { findRanges } from "./ranges.js";

const MAX_QUESTIONS = 200;

/**
 * @typedef {object} PostState
 * @property {PostAnalysis} analysis
 * @property {PostElements | undefined} elements Absent for the opening post on a later page.
 * @property {Element | null} title Set on the opening post.
 * @property {boolean} isReply
 * @property {boolean | undefined} mark
 * @property {Features} features
 */

/**
 * @typedef {object} PostContext
 * @property {Document} document
 * @property {Map<string, boolean>} opened Outlives the view, since sites drop posts that scroll away.
 * @property {(post: PostElements) => Element[]} repliesInside
 * @property {() => void} onToggle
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
    this.id = state.analysis.id;
    this.state = state;
    this.#context = context;
  }

  get isSpam() {
    const { features, isReply, mark, analysis } = this.state;
    return features.spam && isReply && (mark ?? analysis.spam.hidden);
  }

  get isFolded() {
    return this.isSpam && !this.#context.opened.get(this.id);
  }

  draw() {
    const hadFocus = [this.badge, this.fold].some((widget) => widget?.host.shadowRoot?.activeElement);
    this.#drawFold();
    this.#drawBadge();
    this.#drawQuestions();
    // Marking a post removes the button that was pressed.
    if (hadFocus && this.#context.document.activeElement === this.#context.document.body) {
      (this.fold?.toggle ?? this.badge?.button)?.focus({ preventScroll: true });
    }
  }

  /** @param {boolean} open */
  setOpen(open) {
    this.#context.opened.set(this.id, open);
    this.#drawFold();
  }

  openIfLinkedTo() {
    const post = this.state.elements;
    if (post && isPermalinkTarget(this.id, post.root, this.#context.repliesInside(post))) this.setOpen(true);
  }

  remove() {
    this.badge?.remove();
    this.fold?.remove();
    questionPaint.replace(this.ranges, []);
  }

  #drawFold() {
    const { elements, analysis, features, mark } = this.state;
    const { document, opened, repliesInside, onToggle, onMark } = this.#context;
    const overruled = features.spam && mark === false && analysis.spam.hidden;
    if (!elements || !(this.isSpam || overruled)) {
      this.fold?.remove();
      this.fold = undefined;
      return;
    }
    const replies = repliesInside(elements);
    if (!opened.has(this.id)) opened.set(this.id, isPermalinkTarget(this.id, elements.root, replies));
    this.fold ??= new Fold(
      document,
      (open) => {
        this.setOpen(open);
        onToggle();
      },
      onMark && ((spam) => onMark(this.id, spam)),
    );
    this.fold.draw(elements, replies, { open: !this.isFolded, mark, reasons: analysis.spam.reasons });
  }

  #drawBadge() {
    const { elements, analysis, features } = this.state;
    const { document, opened, onMark } = this.#context;
    const { quality } = analysis;
    // In an editor, a badge would be saved as part of the post.
    const isEditor = /** @type {HTMLElement | undefined} */ (elements?.body)?.isContentEditable;
    if (!elements || !features.badges || !quality?.label || this.isSpam || isEditor) {
      this.badge?.remove();
      this.badge = undefined;
      return;
    }
    const markSpam = () => {
      opened.set(this.id, false);
      onMark?.(this.id, true);
    };
    this.badge ??= new Badge(document, onMark && markSpam);
    this.badge.draw(elements.body, { ...quality, label: quality.label });
  }

  #drawQuestions() {
    const { elements, title, analysis, features } = this.state;
    const questions = features.questions && !this.isSpam ? analysis.questions.slice(0, MAX_QUESTIONS) : [];
    /** @type {(element: Element | null | undefined, wanted: Question[]) => (Range | null)[]} */
    const find = (element, wanted) => (element ? findRanges(element, wanted.map(({ text }) => text)) : []);
    const inTitle = find(title, questions.filter((question) => question.in_title));
    const inBody = find(elements?.body, questions.filter((question) => !question.in_title));
    const ranges = questions.map((question) => (question.in_title ? inTitle : inBody).shift() ?? null);
    questionPaint.replace(this.ranges, ranges);
    this.ranges = ranges;
  }
}
