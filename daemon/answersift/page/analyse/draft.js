// Judges an answer while it is being written, as one more reply to the thread on show.

/** @import { Analysis, Thread } from "/extension/types.js" */
/** @import { Ranked } from "../thread/posts.js" */

import { byId, create } from "/extension/shared/ui/dom.js";
import { analyze } from "../api.js";
import { rankingOf } from "../thread/posts.js";
import { keepingUp } from "./latest.js";
import { drawRanking, verdictTags } from "./ranking.js";

const DRAFT_ID = `draft-${crypto.randomUUID()}`;

/** @type {HTMLTextAreaElement} */
const draftBox = byId("draft");

/** @type {{thread: Thread, ranked: Ranked[], onChoose: (id: string) => void} | undefined} */
let shown;

const judge = keepingUp(async () => {
  const [started, text] = [shown, draftBox.value];
  if (!started || !text.trim()) return draw([]);
  const thread = { ...started.thread, answers: [...started.thread.answers, { id: DRAFT_ID, text }] };
  try {
    const analysis = await analyze(thread);
    if (shown === started) drawVerdict(thread, analysis, started.ranked);
  } catch (error) {
    // The verdict on an earlier draft would pass for this one's.
    draw([remarks([`Not judged. ${/** @type {Error} */ (error).message}`])]);
  }
});

/**
 * Draws the thread's ranking, with the draft in it.
 * @param {typeof shown} next
 */
export function rankWithDraft(next) {
  shown = next;
  draw([]);
  judgeDraft();
}

export function judgeDraft() {
  byId("draft-panel").hidden = !shown && !draftBox.value;
  judge();
}

/**
 * @param {Thread} thread
 * @param {Analysis} analysis
 * @param {Ranked[]} others Their order stays as the badges beside them have it.
 */
function drawVerdict(thread, analysis, others) {
  const { quality, spam } = analysis.posts[thread.answers.length];
  if (spam.hidden) return draw([create("b", { className: "failed" }, "Would be folded as spam"), remarks(spam.reasons)]);
  const all = rankingOf(thread, analysis);
  const index = all.findIndex(({ id }) => id === DRAFT_ID);
  const reasons = [spam.caution, quality?.note, ...(quality?.reasons ?? [])].flatMap((reason) => reason ?? []);
  if (index < 0) return draw([remarks(quality?.label ? ["Does not read as an answer", ...reasons] : reasons)]);
  const row = { ...all[index], name: "Your draft", verdicts: [] };
  const ranked = others.toSpliced(index, 0, row);
  const place = others.length ? [`Would rank ${ranked.indexOf(row) + 1} of ${ranked.length}`] : [];
  draw([verdictTags(all[index].verdicts), remarks([...place, ...reasons])], ranked);
}

/**
 * @param {Element[]} verdict
 * @param {Ranked[]} [ranked]
 */
function draw(verdict, ranked = shown?.ranked ?? []) {
  byId("draft-verdict").replaceChildren(...verdict);
  drawRanking(ranked, (id) => (id === DRAFT_ID ? draftBox.focus() : shown?.onChoose(id)), DRAFT_ID);
}

/** @param {string[]} texts */
function remarks(texts) {
  return create("small", {}, texts.join(" · "));
}
