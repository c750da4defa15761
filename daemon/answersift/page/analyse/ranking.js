// The answers, best first, each with its score.

/** @import { Quality } from "/extension/types.js" */
/** @import { Ranked } from "../thread/posts.js" */

import { percent } from "/extension/overlay/badge.js";
import { byId, create } from "/extension/shared/ui/dom.js";
import { excerptOf } from "../thread/posts.js";

const MAX_LISTED = 50;

/** @param {Quality} quality */
export function meter({ score, label }) {
  const fill = create("span");
  fill.style.width = `${score * 100}%`;
  return create("span", { className: `meter ${label}` }, fill);
}

/**
 * @param {Ranked[]} ranked
 * @param {(id: string) => void} onChoose
 */
export function drawRanking(ranked, onChoose) {
  const rows = ranked.slice(0, MAX_LISTED).map(({ post, name, quality }, index) => {
    const row = create(
      "button",
      { onclick: () => onChoose(post.id) },
      create("span", { className: "muted" }, String(index + 1)),
      create("bdi", { className: "author" }, name),
      create("bdi", { className: "muted" }, excerptOf(post)),
      meter(quality),
      create("span", { className: "score" }, `${percent(quality)}%`),
    );
    return create("li", {}, row);
  });
  const scope = ranked.length > MAX_LISTED ? `best ${MAX_LISTED} of ${ranked.length}, by ` : "";
  byId("ranking").hidden = !rows.length;
  byId("ranking").replaceChildren(
    create("h2", {}, "Ranking ", create("span", { className: "muted" }, `${scope}chance of being a good answer`)),
    create("ol", {}, ...rows),
  );
}
