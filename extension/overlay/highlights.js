// Paints ranges with the CSS Custom Highlight API, which leaves the page's text nodes alone.

/** A named highlight. Callers keep their own ranges, because Firefox cannot iterate one from an extension. */
class Paint {
  #highlight = new Highlight();
  #name;

  /**
   * @param {string} name As in style/base.css.
   * @param {number} priority
   */
  constructor(name, priority) {
    this.#name = name;
    this.#highlight.priority = priority;
  }

  /**
   * @param {(Range | null)[]} before
   * @param {(Range | null)[]} after
   */
  replace(before, after) {
    for (const range of before) if (range) this.#highlight.delete(range);
    for (const range of after) if (range) this.#highlight.add(range);
    const registered = CSS.highlights.get(this.#name) === this.#highlight;
    if (this.#highlight.size && !registered) CSS.highlights.set(this.#name, this.#highlight);
    if (!this.#highlight.size && registered) CSS.highlights.delete(this.#name);
  }
}

export const questionPaint = new Paint("answersift-question", 0);
export const answeredPaint = new Paint("answersift-answered", 1);
export const currentPaint = new Paint("answersift-current", 2);
