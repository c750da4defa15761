// The thread bar. It shows counts and reports clicks; the overlay acts on them.

/** @import { Command, Related } from "../types.js" */
/** @import { Guide } from "./guide.js" */
/** @import { FoundQuestion } from "./question-list.js" */

import { questionItems } from "./question-list.js";
import { button, counted, createHost, part, setCaption } from "./widgets.js";

/**
 * @typedef {object} BarState
 * @property {boolean} hasBest
 * @property {number} good
 * @property {number} spam
 * @property {number} folded
 * @property {number} asides How many replies "Answers only" folds.
 * @property {boolean} answersOnly
 * @property {boolean} barShrunk
 * @property {FoundQuestion[]} questions
 * @property {Related[]} related
 * @property {string} notice
 * @property {string[]} notes Why, for each reply that has no label.
 * @property {boolean} hasBadges
 */

const STEP_HINT = "Go to the next one. Shift-click goes back.";

export class Bar {
  /** @type {BarState | undefined} */
  #state;
  #listed = "";
  #document;
  #container;
  #guide;
  #commands;
  #note;
  #controls;
  #list;
  #listToggle;
  #logo;
  #announcer;

  /**
   * @param {Document} document
   * @param {Element | undefined} container
   * @param {Guide} guide
   * @param {object} listeners
   * @param {(command: Command, backwards: boolean, byKeyboard: boolean) => void} listeners.onCommand
   * @param {(shrunk: boolean) => void} listeners.onShrink
   */
  constructor(document, container, guide, { onCommand, onShrink }) {
    this.#document = document;
    this.#container = container;
    this.#guide = guide;
    /** @type {(command: Command, title: string) => HTMLButtonElement} */
    const commandButton = (command, title) => {
      const element = button(document, `action ${command}`, ({ shiftKey, detail }) =>
        onCommand(command, shiftKey, !detail),
      );
      return Object.assign(element, { title });
    };
    this.#commands = {
      best: commandButton("best-answer", "Go to the answer to read first."),
      good: commandButton("next-good", STEP_HINT),
      question: commandButton("next-question", STEP_HINT),
      answersOnly: commandButton("answers-only", "Fold thanks, me-toos, bots and chatter."),
      hidden: commandButton("toggle-hidden", "Open or fold the posts that look like spam."),
    };
    this.#commands.answersOnly.role = "switch";
    this.#note = Object.assign(part(document, "span", "note"), { role: "note" });
    this.#list = part(document, "ol", "surface question-list");
    this.#list.ariaLabel = "Questions in this thread";
    this.#listToggle = button(document, "action list-toggle", () => this.#openList(Boolean(this.#list.hidden)));
    this.#listToggle.ariaLabel = this.#listToggle.title = "List the questions";
    this.#logo = button(document, "action logo", () => onShrink(!this.#state?.barShrunk));
    this.#logo.ariaLabel = "AnswerSift";
    this.#announcer = Object.assign(part(document, "span", "announcer"), { role: "status" });

    const { best, good, question, answersOnly, hidden } = this.#commands;
    const questions = part(document, "span", "together", question, this.#listToggle);
    this.#controls = part(document, "div", "controls", best, good, questions, answersOnly, hidden);
    const row = part(document, "div", "surface bar-row", this.#note, this.#controls, this.#logo);
    const bar = part(document, "nav", container ? "bar" : "bar floating", row, this.#list, this.#announcer);
    bar.ariaLabel = "AnswerSift thread bar";
    bar.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || this.#list.hidden) return;
      this.#openList(false);
      this.#listToggle.focus();
    });
    this.host = createHost(document, "bar", bar);
    this.#openList(false);
  }

  /** @param {BarState} state */
  draw(state) {
    this.#state = state;
    const { hasBest, good, spam, folded, asides, answersOnly, barShrunk, questions, notice, notes, hasBadges } = state;
    const note = notice || (notes[0] ?? "");
    const parent = this.#container ?? this.#document.body;
    if (!(hasBest || good || spam || asides || questions.length || note)) return this.remove();
    if (this.host.parentNode !== parent) parent.append(this.host);

    const goodAnswers = counted(good, "good answer");
    const asked = counted(questions.length, "question");
    // Among badges, the odd reply without one deserves a count rather than a sentence.
    const brief = hasBadges && !notice ? `${notes.length} not rated` : note;
    this.#note.title = notice || [...new Set(notes)].join("\n");
    // A notice reports a failure, so it shows on a shrunk bar too.
    offer(this.#note, barShrunk ? notice : note, brief, brief === note ? note : `${brief}. ${note}`);
    offer(this.#commands.best, hasBest, "Best answer");
    offer(this.#commands.good, good, `${good} good`, `Next of ${goodAnswers}`);
    offer(this.#commands.question, questions.length, asked, `Next of ${asked}`);
    offer(this.#commands.hidden, spam, folded ? `Show ${folded} hidden` : `Hide ${spam} spam`);
    offer(this.#commands.answersOnly, asides, "Answers only");
    this.#commands.answersOnly.ariaChecked = String(answersOnly);
    this.#commands.answersOnly.part.toggle("checked", answersOnly);
    this.#listToggle.hidden = !questions.length;
    this.#controls.hidden = barShrunk;
    this.#logo.ariaExpanded = String(!barShrunk);
    this.#logo.title = `${barShrunk ? "Open" : "Shrink"} the AnswerSift bar`;
    this.#openList(!this.#list.hidden && !barShrunk && questions.length > 0);
  }

  /**
   * Tell a screen reader where a step has led.
   * @param {string} text
   */
  announce(text) {
    this.#announcer.textContent = text;
  }

  remove() {
    this.#openList(false);
    this.announce("");
    this.host.remove();
  }

  /** @param {boolean} open */
  #openList(open) {
    this.#list.hidden = !open;
    this.#listToggle.ariaExpanded = String(open);
    this.#listToggle.part.toggle("pressed", open);
    if (!open || !this.#state) return;
    const { questions, related } = this.#state;
    // Rebuilding an unchanged list would take the keyboard focus out of it.
    const reachable = questions.map(({ question }) => Boolean(this.#guide.jumpTo(question.answered_by ?? "")));
    const listed = JSON.stringify([questions, reachable, related]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    this.#list.replaceChildren(...questionItems(this.#document, questions, related, this.#guide));
  }
}

/**
 * @param {HTMLElement} element
 * @param {unknown} wanted
 * @param {string} text
 * @param {string} [spoken]
 */
function offer(element, wanted, text, spoken) {
  element.hidden = !wanted;
  setCaption(element, text, spoken);
}
