// Undo and redo, for everything that the user types, pastes or corrects.

const MAX_STEPS = 1000;
const MAX_CHARACTERS = 2 ** 26;
const KEPT_ALWAYS = 3;

/** @template {{text: string}} State */
export class History {
  #steps;
  #index = 0;
  /** @type {{target: EventTarget | null, inputType: string} | undefined} What would add to the last step. */
  #typing;

  /** @param {State} first */
  constructor(first) {
    this.#steps = [first];
  }

  get current() {
    return this.#steps[this.#index];
  }

  /** Changes the current step without making one. */
  set current(state) {
    this.#steps[this.#index] = state;
  }

  get canUndo() {
    return this.#index > 0;
  }

  get canRedo() {
    return this.#index < this.#steps.length - 1;
  }

  /**
   * @param {State} state
   * @param {Event} [typed] The keys of one word, or a run of deletions, make one step.
   */
  record(state, typed) {
    const key = typed instanceof InputEvent && isOneKey(typed) ? typed : undefined;
    const goesOn = key && key.target === this.#typing?.target && key.inputType === this.#typing?.inputType;
    this.#typing = key && !/\s/.test(key.data ?? "") ? key : undefined;
    const steps = [...this.#steps.slice(0, this.#index + (goesOn ? 0 : 1)), state].slice(-MAX_STEPS);
    let characters = steps.reduce((sum, { text }) => sum + text.length, 0);
    while (characters > MAX_CHARACTERS && steps.length > KEPT_ALWAYS) characters -= steps.shift()?.text.length ?? 0;
    this.#steps = steps;
    this.#index = steps.length - 1;
  }

  /** Typing somewhere else, or over a selection, starts a new step. */
  endTyping() {
    this.#typing = undefined;
  }

  /** @param {-1 | 1} direction */
  move(direction) {
    this.endTyping();
    if (direction < 0 ? this.canUndo : this.canRedo) this.#index += direction;
  }
}

/** @param {InputEvent} event */
function isOneKey({ inputType, data, isComposing }) {
  return isComposing || (inputType === "insertText" ? data?.length === 1 : inputType.startsWith("deleteContent"));
}

/**
 * Put `text` in a box, with the cursor where the two texts last differ.
 * @param {HTMLTextAreaElement | HTMLInputElement} box
 * @param {string} text
 */
export function restoreText(box, text) {
  const old = box.value;
  if (old === text) return;
  let same = 0;
  while (same < Math.min(old.length, text.length) && old.at(-1 - same) === text.at(-1 - same)) same++;
  box.value = text;
  box.setSelectionRange(text.length - same, text.length - same);
}
