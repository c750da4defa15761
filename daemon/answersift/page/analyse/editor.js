// The split, post by post, with the buttons that correct it.

/** @import { Post, Thread } from "/extension/types.js" */

import { byId, create } from "/extension/shared/ui/dom.js";
import { placeName, postsOf, textOf } from "../thread/posts.js";
import * as corrections from "./corrections.js";
import { restoreText } from "./history.js";

export class Editor {
  #element = byId("editor");
  #thread;
  #onChange;

  /**
   * @param {() => Thread | undefined} thread Undefined until the text has been split.
   * @param {(thread: Thread, typed?: Event) => void} onChange
   */
  constructor(thread, onChange) {
    this.#thread = thread;
    this.#onChange = onChange;
  }

  draw() {
    const thread = this.#thread();
    // An edit made now would replace a text whose posts are not known.
    if (!thread) return this.#element.replaceChildren(create("p", { className: "muted" }, "The text has not been split."));
    const title = create("input", { value: thread.title ?? "", placeholder: "Title", ariaLabel: "Title", dir: "auto" });
    Object.assign(title, { autocomplete: "off", spellcheck: false });
    title.oninput = (event) => this.#correct((now) => ({ ...now, title: title.value }), event);
    const last = thread.answers.length;
    const end = create(
      "div",
      { className: "actions" },
      this.#button("Add an answer", last + 1, corrections.addAnswer),
      ...(last ? [this.#button("Join all", 0, corrections.joinAll)] : []),
    );
    const cards = create("div");
    for (const [index, post] of postsOf(thread).entries()) cards.append(this.#card(post, index));
    this.#element.replaceChildren(title, cards, end);
  }

  /** Draws the thread after an undo or redo, and leaves the cursor in the box that had it. */
  restore() {
    const boxes = () => [...this.#element.querySelectorAll("textarea, input")].map((box) => /** @type {HTMLInputElement} */ (box));
    const index = boxes().findIndex((box) => box === document.activeElement);
    const [old, { scrollTop }] = [boxes()[index], this.#element];
    this.draw();
    this.#element.scrollTop = scrollTop;
    const box = old && boxes().at(Math.min(index, boxes().length - 1));
    if (!box) return;
    const text = box.value;
    box.value = old.value;
    restoreText(box, text);
    box.focus();
  }

  /**
   * @param {(thread: Thread) => Thread} correct
   * @param {Event} [typed]
   */
  #correct(correct, typed) {
    const thread = this.#thread();
    if (thread) this.#onChange(correct(thread), typed);
  }

  /**
   * @param {Post} post
   * @param {number} index
   */
  #card(post, index) {
    const name = placeName(index);
    const text = create("textarea", { value: textOf(post), ariaLabel: name, dir: "auto", autocomplete: "off" });
    text.spellcheck = false;
    text.oninput = (event) => this.#correct((thread) => corrections.rewrite(thread, index, text.value), event);
    const split = this.#button("Split at cursor", index + 1, (thread) =>
      corrections.splitAt(thread, index, text.selectionStart),
    );
    split.title = "Click in the text where the next post starts, then here (Ctrl+Enter)";
    split.disabled = true;
    const followCursor = () => (split.disabled = !text.selectionStart || text.selectionStart >= text.textLength);
    text.onkeyup = text.onmouseup = text.onselect = followCursor;
    text.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !followCursor()) {
        event.preventDefault();
        split.click();
      }
    };
    const others = index
      ? [
          this.#button("Join above", index - 1, (thread) => corrections.joinWithPrevious(thread, index)),
          this.#button("Make question", 0, (thread) => corrections.makeQuestion(thread, index)),
          this.#button("Remove", index - 1, (thread) => corrections.remove(thread, index)),
        ]
      : [this.#button("Make answer", 1, corrections.makeAnswer)];
    return create(
      "div",
      { className: index ? "part" : "part question", role: "group", ariaLabel: name },
      create("h3", {}, name, create("bdi", { className: "muted" }, post.author ?? "")),
      text,
      create("div", { className: "actions" }, split, ...others),
    );
  }

  /**
   * @param {string} words
   * @param {number} focused The post that takes the focus afterwards.
   * @param {(thread: Thread) => Thread} correct
   */
  #button(words, focused, correct) {
    const onclick = () => {
      this.#correct(correct);
      this.draw();
      this.#element.querySelectorAll("textarea")[focused].focus();
    };
    return create("button", { className: "quiet", onclick }, words);
  }
}
