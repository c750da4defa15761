// Calls back when the page has changed: once for any number of mutations, and never twice at a time.

const DELAY = { shortest: 50, longest: 1000, afterSlowCheck: 3000 };
// A page that never stops changing gets about this share of the time.
const BUSY_SHARE = 0.1;

export class PageWatcher {
  #delay = DELAY.shortest;
  #notBefore = 0;
  #running = false;
  #changedMeanwhile = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #check;

  #observer = new MutationObserver((records) => {
    if (records.every(addsOurWidget)) return;
    this.#observer.disconnect();
    if (this.#running) this.#changedMeanwhile = true;
    else this.#schedule();
  });

  /** @param {() => Promise<boolean>} check Resolves to whether it found anything new. */
  constructor(check) {
    this.#check = check;
  }

  async checkNow() {
    this.#changedMeanwhile = this.#running;
    if (this.#running) return;
    clearTimeout(this.#timer);
    this.#running = true;
    this.#observer.observe(document, { childList: true, characterData: true, subtree: true });
    const started = performance.now();
    let foundNews = false;
    try {
      foundNews = await this.#check();
    } finally {
      // Clocks, adverts and typing change a page all the time, so each idle check puts off the next.
      this.#delay = foundNews ? DELAY.shortest : Math.min(2 * this.#delay, DELAY.longest);
      const rest = foundNews ? 0 : Math.min((performance.now() - started) / BUSY_SHARE, DELAY.afterSlowCheck);
      this.#notBefore = performance.now() + Math.max(this.#delay, rest);
      this.#running = false;
      if (this.#changedMeanwhile) this.#schedule();
    }
  }

  /** Until the next `checkNow`. */
  stop() {
    clearTimeout(this.#timer);
    this.#changedMeanwhile = false;
    this.#observer.disconnect();
  }

  #schedule() {
    const wait = Math.max(DELAY.shortest, this.#notBefore - performance.now());
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.checkNow(), wait);
  }
}

/** @param {MutationRecord} record */
function addsOurWidget({ addedNodes, removedNodes }) {
  const [node] = addedNodes;
  return addedNodes.length === 1 && !removedNodes.length && node.nodeName === "ANSWERSIFT-UI";
}
