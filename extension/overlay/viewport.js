// What the reader is looking at, and how to change the page without moving it.

/**
 * How far an element or range is from the window, in pixels: 0 in view, Infinity where it is not laid out.
 * @param {Element | Range} target
 */
export function distanceFromView(target) {
  const { top, bottom, width, height } = target.getBoundingClientRect();
  return width || height ? Math.max(0, top - innerHeight, -bottom) : Infinity;
}

/**
 * The first text in view, passing over one that ends in the top third of the window: that has been read.
 * @param {Element[]} texts Those in view in page order.
 */
export function textBeingRead(texts) {
  const inView = texts.filter((text) => !distanceFromView(text));
  return inView.find((text) => text.getBoundingClientRect().bottom > innerHeight / 3) ?? inView[0];
}

/**
 * Make a change while the first visible part of `text` stays where it is on the screen. Browsers do this
 * themselves, but not for changes inside the window, nor on sites that turn it off.
 * @param {Element | undefined} text
 * @param {() => void} change
 */
export function keepInPlace(text, change) {
  let scroller = text?.parentElement;
  while (scroller && !scroller.scrollTop) scroller = scroller.parentElement;
  if (!text || !scroller) return change();
  const anchor = firstVisibleBlock(text);
  const before = anchor.getBoundingClientRect().top;
  change();
  const moved = anchor.getBoundingClientRect().top - before;
  if (Math.abs(moved) >= 1) scroller.scrollBy({ top: moved, behavior: "instant" });
}

/**
 * @param {Element} element
 * @returns {Element}
 */
function firstVisibleBlock(element) {
  const block = [...element.children].find((child) => child.clientHeight && !distanceFromView(child));
  return block ? firstVisibleBlock(block) : element;
}

/** @param {Range} range */
export function scrollToRange(range) {
  range.startContainer.parentElement?.scrollIntoView({ block: "center", behavior: "instant" });
  // The middle of a very long paragraph may be far from the sentence.
  if (distanceFromView(range)) {
    scrollBy({ top: range.getBoundingClientRect().top - innerHeight / 2, behavior: "instant" });
  }
}

/**
 * The stop to go to next: the neighbour of the last one while that is in view, else the nearest in that
 * direction from the top of the window. It wraps around.
 * @param {(Element | Range)[]} stops In page order.
 * @param {number} last The index of the stop last visited, or -1.
 * @param {boolean} backwards
 */
export function nextStop(stops, last, backwards) {
  const below = stops.findIndex((stop) => stop.getBoundingClientRect().top > 0);
  const resumes = last >= 0 && !distanceFromView(stops[last]);
  const next = resumes ? last + (backwards ? -1 : 1) : Math.max(below, 0) - Number(backwards);
  return (next + stops.length) % stops.length;
}
