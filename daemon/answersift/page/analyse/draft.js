// Scores an answer while it is being written, as one more reply to the thread on show.

/** @import { Analysis, Thread } from "/extension/types.js" */

import { percent, WORDS } from "/extension/overlay/badge.js";
import { byId, create } from "/extension/shared/ui/dom.js";
import { analyze } from "../api.js";
import { rank } from "../thread/posts.js";
import { newPost } from "./corrections.js";
import { keepingUp } from "./latest.js";
import { meter } from "./ranking.js";

/** @type {HTMLTextAreaElement} */
const draft = byId("draft");
/** @type {Thread | undefined} */
let thread;

const score = keepingUp(async () => {
  if (!thread || !draft.value.trim()) return byId("draft-verdict").replaceChildren();
  const withDraft = { ...thread, answers: [...thread.answers, newPost(draft.value)] };
  byId("draft-verdict").replaceChildren(...verdict(withDraft, await analyze(withDraft)));
});

/** @param {Thread | undefined} shown */
export function draftFor(shown) {
  thread = shown;
  byId("draft-panel").hidden = !thread && !draft.value;
  if (draft.value) score();
}

/**
 * @param {Thread} withDraft
 * @param {Analysis} analysis
 */
function verdict(withDraft, analysis) {
  const { id, quality, spam } = analysis.posts[withDraft.answers.length];
  if (spam.hidden) {
    return [create("b", { className: "failed" }, "Would be folded as spam"), reasons(spam.reasons)];
  }
  if (!quality?.label) return [reasons([quality?.note ?? ""])];
  const ranked = rank(withDraft, analysis);
  const place = ranked.findIndex(({ post }) => post.id === id) + 1;
  return [
    create("b", {}, WORDS[quality.label]),
    meter(quality),
    create("span", { className: "score" }, `${percent(quality)}%`),
    reasons([...(place && ranked.length > 1 ? [`Would rank ${place} of ${ranked.length}`] : []), ...quality.reasons]),
  ];
}

/** @param {string[]} texts */
function reasons(texts) {
  return create("small", {}, texts.join(" · "));
}

draft.oninput = score;
