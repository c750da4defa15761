// Finds sentences in an element's text, across inline markup and whatever the white space.

const NOT_PROSE = "script, style, noscript, template, textarea, [data-answersift]";
const QUOTED = "blockquote, pre, aside";
const VISIBLE_RUN = /[^\s\u00ad\u200b-\u200f\u2060]+/g;
const EDGE_LENGTH = 16;

/** @param {string} text */
export function withoutSpace(text) {
  return text.match(VISIBLE_RUN)?.join("") ?? "";
}

/** An element's text with the white space taken out, and the way back to its text nodes. */
class TextIndex {
  text = "";
  /** @type {{node: Node, start: number}[]} */
  #nodes = [];

  /**
   * @param {Element} element
   * @param {string} skipped
   */
  constructor(element, skipped) {
    const walker = element.ownerDocument.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const around = node.parentElement?.closest(skipped);
      if (around && around !== element && element.contains(around)) continue;
      this.#nodes.push({ node, start: this.text.length });
      this.text += withoutSpace(node.nodeValue ?? "");
    }
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  range(start, end) {
    const range = new Range();
    range.setStart(...this.#locate(start));
    const [node, offset] = this.#locate(end - 1);
    range.setEnd(node, offset + 1);
    return range;
  }

  /**
   * @param {number} position
   * @returns {[Node, number]}
   */
  #locate(position) {
    const { node, start } = this.#nodes[this.#nodes.findLastIndex((entry) => entry.start <= position)];
    let remaining = position - start;
    for (const run of (node.nodeValue ?? "").matchAll(VISIBLE_RUN)) {
      if (remaining < run[0].length) return [node, run.index + remaining];
      remaining -= run[0].length;
    }
    throw new RangeError("The position lies beyond the text.");
  }
}

/**
 * One range for each sentence, or null for one that is not there. Sentences are given in reading order.
 * The author's own words are preferred to a quotation of the same words.
 * @param {Element} element
 * @param {string[]} sentences
 * @returns {(Range | null)[]}
 */
export function findRanges(element, sentences) {
  if (!sentences.length) return [];
  const own = findIn(new TextIndex(element, `${NOT_PROSE}, ${QUOTED}`), sentences);
  if (own.every(Boolean)) return own;
  return findIn(new TextIndex(element, NOT_PROSE), sentences).map((range, index) => own[index] ?? range);
}

/**
 * @param {TextIndex} index
 * @param {string[]} sentences
 */
function findIn(index, sentences) {
  let cursor = 0;
  return sentences.map(withoutSpace).map((sentence) => {
    const span = findSpan(index.text, sentence, cursor) ?? findSpan(index.text, sentence, 0);
    if (!span) return null;
    cursor = span[1];
    return index.range(...span);
  });
}

/**
 * @param {string} text
 * @param {string} sentence
 * @param {number} from
 * @returns {[number, number] | null}
 */
function findSpan(text, sentence, from) {
  if (!sentence) return null;
  const exact = text.indexOf(sentence, from);
  if (exact >= 0) return [exact, exact + sentence.length];
  // A formula or emoji in mid-sentence reads differently on the page, but both ends still match.
  const start = text.indexOf(sentence.slice(0, EDGE_LENGTH), from);
  const tail = start < 0 ? -1 : text.indexOf(sentence.slice(-EDGE_LENGTH), start + EDGE_LENGTH);
  return tail >= 0 && tail - start < 2 * sentence.length ? [start, tail + EDGE_LENGTH] : null;
}
