// The answers, best first, each with its key sentence and its verdict.

/** @import { Ranked } from "../thread/posts.js" */

import { byId, create } from "/extension/shared/ui/dom.js";

const MAX_LISTED = 50;

/** @param {Ranked["verdicts"]} verdicts */
export function verdictTags(verdicts) {
  const tags = verdicts.map(({ kind, words }) => create("b", { className: `verdict ${kind}` }, words));
  return create("span", { className: "verdicts" }, ...tags);
}

/**
 * @param {Ranked[]} ranked
 * @param {(id: string) => void} onChoose
 * @param {string} [draftId] This row is listed however low it stands.
 */
export function drawRanking(ranked, onChoose, draftId) {
  const rows = ranked.flatMap(({ id, name, preview, verdicts }, index) => {
    if (index >= MAX_LISTED && id !== draftId) return [];
    const row = create(
      "button",
      { onclick: () => onChoose(id) },
      create("span", { className: "muted" }, String(index + 1)),
      create("bdi", { className: "author" }, name),
      create("bdi", { className: "muted preview" }, preview),
      verdictTags(verdicts),
    );
    return create("li", { className: id === draftId ? "draft" : "" }, row);
  });
  const scope = ranked.length > MAX_LISTED ? `best ${MAX_LISTED} of ${ranked.length}` : "";
  byId("ranking").hidden = !rows.length;
  byId("ranking").replaceChildren(
    create("h2", {}, "Ranking ", create("span", { className: "muted" }, scope)),
    create("ol", {}, ...rows),
  );
}
