// The right-hand side of the Analyse view, and what is said of the split under the text.

/** @import { Analysis, Thread } from "/extension/types.js" */
/** @import { Work } from "./work.js" */

import { attempt, byId, counted, create } from "/extension/shared/ui/dom.js";
import { copy } from "../copy.js";
import { notice } from "../status.js";
import { excerptOf, rankingOf, textOf } from "../thread/posts.js";
import { ThreadView } from "../thread/view.js";
import { rankWithDraft } from "./draft.js";
import { saveJson, toMarkdown } from "./export.js";

const ORIGINS = { text: "Read as", page: "Read from the page's markup as", corrections: "Corrected to" };

const view = new ThreadView(byId("results"), byId("results-bar"));
/** @type {{thread: Thread, analysis: Analysis} | undefined} */
let shown;

/** Forgets what was opened, before another thread is shown. */
export function clearResults() {
  view.clear();
}

/** @param {typeof shown} next */
export async function drawResults(next) {
  shown = next;
  byId("empty").hidden = Boolean(next);
  byId("output").hidden = !next;
  if (!next) {
    rankWithDraft(undefined);
    return view.clear();
  }
  const { thread, analysis } = next;
  byId("warnings").replaceChildren(...(analysis.warnings ?? []).map(notice));
  rankWithDraft({ thread, ranked: rankingOf(thread, analysis), onChoose: (id) => view.visit(id) });
  await view.show(thread, analysis);
}

/** @param {Work} work */
export function drawSplit({ threads = [], chosen, origin, leftOut }) {
  const thread = threads.at(chosen);
  const hasQuestion = Boolean(thread?.title || thread?.question.text || thread?.question.html);
  const parts = [hasQuestion && "a question", thread?.answers.length && counted(thread.answers.length, "answer")];
  const found = parts.filter(Boolean).join(" and ");
  byId("split-summary").textContent = found && `${ORIGINS[origin]} ${found}.`;

  byId("left-out").hidden = !leftOut.length;
  byId("left-out-count").textContent = `${counted(leftOut.length, "line")} left out, such as menus and bylines`;
  byId("left-out-lines").textContent = leftOut.map(({ text }) => text).join("\n");

  const choice = byId("thread-choice");
  choice.hidden = threads.length < 2;
  choice.replaceChildren();
  for (const [index, { title, question }] of (choice.hidden ? [] : threads).entries()) {
    const name = `Question ${index + 1} of ${threads.length}: ${title || excerptOf(textOf(question))}`;
    choice.append(create("option", { selected: index === chosen }, name));
  }
}

byId("copy").onclick = () => attempt(() => shown && copy(byId("copy"), toMarkdown(shown.thread, shown.analysis)));
byId("save").onclick = () => shown && saveJson(shown.thread, shown.analysis);
