// The thread bar. It shows a summary and reports clicks; the overlay acts on them.

/** @import { Command, Related } from "../types.js" */
/** @import { FoundQuestion } from "./question-list.js" */

import { questionItems } from "./question-list.js";
import { button, counted, createHost, part, setCaption } from "./widgets.js";

/**
 * @typedef {object} Summary
 * @property {boolean} hasBest
 * @property {number} good
 * @property {number} spam
 * @property {number} folded
 * @property {FoundQuestion[]} questions
 * @property {Related[]} related
 * @property {string} notice
 * @property {string[]} notes Why, for each reply that has no label.
 * @property {boolean} hasBadges
 */

const STEP_HINT = "Go to the next one. Shift-click goes back.";

export class Bar {
  /** @type {Summary | undefined} */
  #summary;
  #listed = "";
  #document;
  #container;
  #onQuestion;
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
   * @param {(command: Command, backwards: boolean) => void} onCommand
   * @param {(found: FoundQuestion) => void} onQuestion
   */
  constructor(document, container, onCommand, onQuestion) {
    this.#document = document;
    this.#container = container;
    this.#onQuestion = onQuestion;
    /** @type {(command: Command, title: string) => HTMLButtonElement} */
    const commandButton = (command, title) => {
      const element = button(document, `action ${command}`, (event) => onCommand(command, event.shiftKey));
      return Object.assign(element, { title });
    };
    this.#commands = {
      best: commandButton("best-answer", "Go to the answer with the highest score."),
      good: commandButton("next-good", STEP_HINT),
      question: commandButton("next-question", STEP_HINT),
      hidden: commandButton("toggle-hidden", "Open or fold the posts that look like spam."),
    };
    this.#note = Object.assign(part(document, "span", "note"), { role: "note" });
    this.#list = part(document, "ol", "surface question-list");
    this.#list.ariaLabel = "Questions in this thread";
    this.#listToggle = button(document, "action list-toggle", () => this.#openList(Boolean(this.#list.hidden)));
    this.#listToggle.ariaLabel = this.#listToggle.title = "List the questions";
    this.#logo = button(document, "action logo", () => this.#expand(Boolean(this.#controls.hidden)));
    this.#logo.ariaLabel = "AnswerSift";
    this.#announcer = Object.assign(part(document, "span", "announcer"), { role: "status" });

    const { best, good, question, hidden } = this.#commands;
    this.#controls = part(document, "div", "controls", this.#note, best, good, question, this.#listToggle, hidden);
    const row = part(document, "div", "surface bar-row", this.#controls, this.#logo);
    const bar = part(document, "nav", container ? "bar" : "bar floating", row, this.#list, this.#announcer);
    bar.ariaLabel = "AnswerSift thread bar";
    bar.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || this.#list.hidden) return;
      this.#openList(false);
      this.#listToggle.focus();
    });
    this.host = createHost(document, "bar", bar);
    this.#expand(true);
  }

  /** @param {Summary} summary */
  draw(summary) {
    this.#summary = summary;
    const { hasBest, good, spam, folded, questions, notice, notes, hasBadges } = summary;
    const note = notice || (notes[0] ?? "");
    const parent = this.#container ?? this.#document.body;
    if (!(hasBest || spam || questions.length || note)) return this.remove();
    if (this.host.parentNode !== parent) parent.append(this.host);

    const goodAnswers = counted(good, "good answer");
    const asked = counted(questions.length, "question");
    // Among badges, the odd reply without one deserves a count rather than a sentence.
    const brief = hasBadges && !notice ? `${notes.length} not rated` : note;
    this.#note.title = notice || [...new Set(notes)].join("\n");
    offer(this.#note, note, brief, brief === note ? note : `${brief}. ${note}`);
    offer(this.#commands.best, hasBest, "Best answer");
    offer(this.#commands.good, good, `${good} good`, `Next of ${goodAnswers}`);
    offer(this.#commands.question, questions.length, asked, `Next of ${asked}`);
    offer(this.#commands.hidden, spam, folded ? `Show ${folded} hidden` : `Hide ${spam} spam`);
    this.#listToggle.hidden = !questions.length;
    this.#openList(!this.#list.hidden && questions.length > 0);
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

  /** @param {boolean} expanded */
  #expand(expanded) {
    this.#controls.hidden = !expanded;
    this.#logo.ariaExpanded = String(expanded);
    this.#logo.title = `${expanded ? "Shrink" : "Open"} the AnswerSift bar`;
    this.#openList(false);
  }

  /** @param {boolean} open */
  #openList(open) {
    this.#list.hidden = !open;
    this.#listToggle.ariaExpanded = String(open);
    this.#listToggle.part.toggle("pressed", open);
    if (!open || !this.#summary) return;
    const { questions, related } = this.#summary;
    // Rebuilding an unchanged list would take the keyboard focus out of it.
    const listed = JSON.stringify([questions.map(({ key, question }) => [key, question]), related]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    this.#list.replaceChildren(...questionItems(this.#document, questions, related, this.#onQuestion));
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
