// The Analyse view: text on one side, its split and results on the other.

/** @import { Thread } from "/extension/types.js" */
/** @import { Source } from "./sources.js" */
/** @import { Work } from "./work.js" */

import { attempt, byId } from "/extension/shared/ui/dom.js";
import { analyze, split } from "../api.js";
import { DEMO_TEXT } from "../demo-thread.js";
import { judgeDraft } from "./draft.js";
import { Editor } from "./editor.js";
import { History, restoreText } from "./history.js";
import { keepingUp } from "./latest.js";
import { clearResults, drawResults, drawSplit } from "./results.js";
import { watchSources } from "./sources.js";
import { NO_WORK, retyped, withThreads } from "./work.js";
import { keepWork, keptWork } from "./workspace.js";

/** @type {Thread} */
const BLANK = { question: { id: "q", text: "" }, answers: [] };

/** @type {HTMLTextAreaElement} */
const textBox = byId("text");
/** @type {HTMLTextAreaElement} */
const draftBox = byId("draft");
/** @type {HTMLInputElement} */
const postsMode = byId("posts-mode");
/** @type {HTMLSelectElement} */
const choice = byId("thread-choice");

const history = new History(NO_WORK);

const editor = new Editor(
  () => history.current.threads && (history.current.threads[history.current.chosen] ?? BLANK),
  (thread, typed) => {
    const { threads, chosen } = history.current;
    change(withThreads(history.current, threads?.length ? threads.with(chosen, thread) : [thread], "corrections"), typed);
  },
);

const refresh = keepingUp(() =>
  attempt(async () => {
    try {
      const work = await withSplit(history.current);
      drawSplit(work);
      const thread = work.threads?.at(work.chosen);
      await drawResults(thread && { thread, analysis: await analyze(thread) });
    } catch (error) {
      // Results of an earlier text would pass for this one's.
      drawSplit(history.current);
      await drawResults(undefined);
      throw error;
    }
  }),
);

export async function openAnalyse() {
  if (history.current === NO_WORK) {
    const kept = await keptWork();
    // The tray's Analyse clipboard, or the user, may have been quicker.
    if (kept && history.current === NO_WORK) history.current = kept;
  }
  // An empty box takes the first paste; a full one would pull the focus away from the views' links.
  if (!textBox.value) textBox.focus();
  // The daemon, its categories or its models may have changed meanwhile.
  if (history.current !== NO_WORK) show(NO_WORK);
}

/** @param {Work} work */
async function withSplit(work) {
  if (work.threads) return work;
  const { threads, left_out: leftOut } = await split(work.text);
  const found = { threads, leftOut, chosen: work.chosen < threads.length ? work.chosen : 0 };
  if (history.current.text === work.text && !history.current.threads) {
    history.current = { ...history.current, ...found };
    if (postsMode.checked) editor.draw();
  }
  return { ...work, ...found };
}

/**
 * @param {Work} next
 * @param {Event} [typed]
 */
function change(next, typed) {
  const before = history.current;
  history.record(next, typed);
  show(before);
}

/** @param {Work} before What is on show now. */
function show(before) {
  const work = history.current;
  restoreText(textBox, work.text);
  restoreText(draftBox, work.draft);
  /** @type {HTMLButtonElement} */ (byId("undo")).disabled = !history.canUndo;
  /** @type {HTMLButtonElement} */ (byId("redo")).disabled = !history.canRedo;
  keepWork(work);
  const isDraftOnly = work.draft !== before.draft && work.text === before.text;
  if (!isDraftOnly) refresh();
  judgeDraft();
}

/** @param {-1 | 1} direction */
function travel(direction) {
  const before = history.current;
  history.move(direction);
  show(before);
  if (postsMode.checked && history.current.threads !== before.threads) editor.restore();
}

/** @param {Source} source */
function load({ text, thread, leftOut = [] }) {
  location.hash = "analyse";
  scrollTo(0, 0);
  clearResults();
  const fresh = { ...NO_WORK, draft: history.current.draft };
  change(thread ? withThreads({ ...fresh, leftOut }, [thread], "page") : retyped(fresh, text));
  textBox.setSelectionRange(0, 0);
  textBox.scrollTop = 0;
  setMode(false);
}

/** @param {boolean} asPosts */
function setMode(asPosts) {
  /** @type {HTMLInputElement} */ (byId(asPosts ? "posts-mode" : "text-mode")).checked = true;
  textBox.hidden = asPosts;
  byId("editor").hidden = !asPosts;
  if (asPosts) editor.draw();
}

/**
 * Ctrl+Z and its kin, by the letter where the keyboard has Latin ones and by the key's place elsewhere.
 * @param {KeyboardEvent} event
 */
function directionOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  const letter = (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toLowerCase();
  if (letter === "z") return shiftKey ? 1 : -1;
  return letter === "y" && ctrlKey ? 1 : undefined;
}

document.addEventListener("keydown", (event) => {
  const direction = directionOf(event);
  if (!direction || byId("analyse-view").hidden) return;
  event.preventDefault();
  travel(direction);
});
byId("input").addEventListener("beforeinput", (event) => {
  const { selectionStart, selectionEnd } = /** @type {HTMLTextAreaElement} */ (event.target);
  if (selectionStart !== selectionEnd) history.endTyping();
  // A menu's Undo would otherwise use the browser's own history of one box.
  if (!event.inputType.startsWith("history")) return;
  event.preventDefault();
  travel(event.inputType === "historyUndo" ? -1 : 1);
});
byId("input").addEventListener("pointerdown", () => history.endTyping());

textBox.oninput = (event) => change(retyped(history.current, textBox.value), event);
draftBox.oninput = (event) => change({ ...history.current, draft: draftBox.value }, event);
byId("text-mode").onchange = postsMode.onchange = () => setMode(postsMode.checked);
choice.onchange = () => {
  clearResults();
  history.current = { ...history.current, chosen: choice.selectedIndex };
  show(history.current);
  setMode(postsMode.checked);
};
byId("undo").onclick = () => travel(-1);
byId("redo").onclick = () => travel(1);
byId("clear").onclick = () => {
  load({ text: "" });
  textBox.focus();
};
byId("example").onclick = () => {
  load({ text: DEMO_TEXT });
  textBox.focus();
};
watchSources(load);
