// The Analyse view: text on one side, its split and results on the other.

/** @import { Analysis, Thread } from "/extension/types.js" */
/** @import { Source } from "./sources.js" */

import { attempt, byId, counted, create } from "/extension/shared/ui/dom.js";
import { analyze, split } from "../api.js";
import { copy } from "../copy.js";
import { DEMO_TEXT } from "../demo-thread.js";
import { notice } from "../status.js";
import { excerptOf, rank } from "../thread/posts.js";
import { ThreadView } from "../thread/view.js";
import { draftFor } from "./draft.js";
import { Editor } from "./editor.js";
import { saveJson, toMarkdown } from "./export.js";
import { keepingUp } from "./latest.js";
import { drawRanking } from "./ranking.js";
import { watchSources } from "./sources.js";

/**
 * @typedef {object} Work
 * @property {string} text
 * @property {Thread[] | undefined} threads Undefined until the text has been split.
 * @property {number} chosen The thread on show, where the text lists several questions.
 * @property {"text" | "page" | "corrections"} origin What the threads were last made from.
 */

const MAX_UNDO = 50;
/** @type {Thread} */
const BLANK = { question: { id: "q", text: "" }, answers: [] };

/** @type {HTMLTextAreaElement} */
const textBox = byId("text");
/** @type {HTMLInputElement} */
const postsMode = byId("posts-mode");
/** @type {HTMLSelectElement} */
const choice = byId("thread-choice");
const results = new ThreadView(byId("results"), byId("results-bar"));

/** @type {Work} Replaced, never changed, so that a late reply can tell that it is out of date. */
let work = { text: "", threads: [], chosen: 0, origin: "text" };
/** @type {Work[]} */
let undoable = [];
/** @type {{thread: Thread, analysis: Analysis} | undefined} */
let shown;

const editor = new Editor(
  () => work.threads?.[work.chosen] ?? BLANK,
  (thread, typed) => {
    const threads = (work.threads?.length ? work.threads : [BLANK]).with(work.chosen, thread);
    change({ ...work, threads, origin: "corrections" }, !typed || work.origin !== "corrections");
  },
);

const refresh = keepingUp(async () => {
  const started = work;
  try {
    const threads = started.threads ?? (started.text.trim() ? await split(started.text) : []);
    const chosen = started.chosen < threads.length ? started.chosen : 0;
    if (work === started && !started.threads) {
      work = { ...started, threads, chosen };
      if (postsMode.checked) editor.draw();
    }
    const thread = threads.at(chosen);
    drawChoice(threads, chosen);
    await drawResults(thread && { thread, analysis: await analyze(thread) });
  } catch (error) {
    // Results of an earlier text would pass for this one's.
    await drawResults(undefined);
    throw error;
  }
});

export function openAnalyse() {
  // An empty box takes the first paste; a full one would pull the focus away from the views' links.
  if (!textBox.value) textBox.focus();
  // The categories or the models may have been changed meanwhile.
  if (hasWork()) refresh();
}

function hasWork() {
  return Boolean(work.text || work.threads?.length);
}

/**
 * @param {Work} next
 * @param {boolean} canBeUndone
 */
function change(next, canBeUndone) {
  if (canBeUndone && hasWork()) undoable = [...undoable, work].slice(-MAX_UNDO);
  work = next;
  byId("undo").hidden = !undoable.length;
  refresh();
}

/**
 * @param {Work} next
 * @param {boolean} canBeUndone
 */
function replaceWith(next, canBeUndone) {
  results.clear();
  change(next, canBeUndone);
  textBox.value = next.text;
  textBox.setSelectionRange(0, 0);
  textBox.scrollTop = 0;
  setMode(next.origin === "corrections" || (next.origin === "page" && !next.text));
}

/** @param {Source} source */
function load({ text, thread }) {
  location.hash = "analyse";
  scrollTo(0, 0);
  replaceWith({ text, threads: thread ? [thread] : undefined, chosen: 0, origin: thread ? "page" : "text" }, true);
}

/** @param {boolean} asPosts */
function setMode(asPosts) {
  /** @type {HTMLInputElement} */ (byId(asPosts ? "posts-mode" : "text-mode")).checked = true;
  textBox.hidden = asPosts;
  byId("editor").hidden = !asPosts;
  if (asPosts) editor.draw();
}

/**
 * @param {Thread[]} threads
 * @param {number} chosen
 */
function drawChoice(threads, chosen) {
  choice.hidden = threads.length < 2;
  const options = (choice.hidden ? [] : threads).map(({ title, question }, index) => {
    const start = title || excerptOf(question);
    return create("option", { selected: index === chosen }, `Question ${index + 1} of ${threads.length}: ${start}`);
  });
  choice.replaceChildren(...options);
}

/** @param {typeof shown} next */
async function drawResults(next) {
  shown = next;
  byId("empty").hidden = Boolean(next);
  byId("output").hidden = !next;
  byId("split-summary").textContent = next ? summary(next.thread) : "";
  draftFor(next?.thread);
  if (!next) return results.clear();
  const { thread, analysis } = next;
  byId("warnings").replaceChildren(...(analysis.warnings ?? []).map(notice));
  drawRanking(rank(thread, analysis), (id) => results.visit(id));
  await results.show(thread, analysis);
}

/** @param {Thread} thread */
function summary({ title, question, answers }) {
  const hasQuestion = Boolean(title || question.text || question.html);
  const parts = [hasQuestion && "a question", answers.length && counted(answers.length, "answer")].filter(Boolean);
  const lead = { text: "Read as", page: "Read from the page's markup as", corrections: "Corrected to" }[work.origin];
  return parts.length ? `${lead} ${parts.join(" and ")}.` : "";
}

textBox.oninput = () =>
  change({ ...work, text: textBox.value, threads: undefined, origin: "text" }, work.origin !== "text");
byId("text-mode").onchange = postsMode.onchange = () => setMode(postsMode.checked);
choice.onchange = () => {
  results.clear();
  change({ ...work, chosen: choice.selectedIndex }, false);
  setMode(postsMode.checked);
};
byId("undo").onclick = () => {
  const asPosts = postsMode.checked;
  replaceWith(undoable.pop() ?? work, false);
  if (asPosts) setMode(true);
  if (!undoable.length) byId(postsMode.checked ? "posts-mode" : "text").focus();
};
byId("clear").onclick = () => {
  load({ text: "" });
  textBox.focus();
};
byId("example").onclick = () => {
  load({ text: DEMO_TEXT });
  textBox.focus();
};
byId("copy").onclick = () => attempt(() => shown && copy(byId("copy"), toMarkdown(shown.thread, shown.analysis)));
byId("save").onclick = () => shown && saveJson(shown.thread, shown.analysis);
watchSources(load);
