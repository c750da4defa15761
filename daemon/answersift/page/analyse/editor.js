// The split, post by post, with the buttons that correct it.

/** @import { Post, Thread } from "/extension/types.js" */

import { byId, create } from "/extension/shared/ui/dom.js";
import { filled } from "../thread/markdown.js";
import { placeName, textOf } from "../thread/posts.js";
import * as corrections from "./corrections.js";

export class Editor {
  #element = byId("editor");
  #current;
  #onChange;

  /**
   * @param {() => Thread} current
   * @param {(thread: Thread, typed: boolean) => void} onChange
   */
  constructor(current, onChange) {
    this.#current = current;
    this.#onChange = onChange;
  }

  draw() {
    const thread = this.#current();
    const title = create("input", { value: thread.title ?? "", placeholder: "Title", ariaLabel: "Title", dir: "auto" });
    Object.assign(title, { autocomplete: "off", spellcheck: false });
    title.oninput = () => this.#onChange({ ...this.#current(), title: title.value }, true);
    const last = thread.answers.length;
    const end = create(
      "div",
      { className: "actions" },
      this.#button("Add an answer", last + 1, corrections.addAnswer),
      ...(last ? [this.#button("Join all", 0, corrections.joinAll)] : []),
    );
    const cards = corrections.postsOf(thread).map((post, index) => this.#card(post, index));
    this.#element.replaceChildren(title, filled(create("div"), cards), end);
  }

  /**
   * @param {Post} post
   * @param {number} index
   */
  #card(post, index) {
    const name = placeName(index);
    const text = create("textarea", { value: textOf(post), ariaLabel: name, dir: "auto", autocomplete: "off" });
    text.spellcheck = false;
    text.oninput = () => this.#onChange(corrections.rewrite(this.#current(), index, text.value), true);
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
      this.#onChange(correct(this.#current()), false);
      this.draw();
      this.#element.querySelectorAll("textarea")[focused].focus();
    };
    return create("button", { className: "quiet", onclick }, words);
  }
}
