// "Answers only": which replies fold, grouped into runs that each take one line.

/** @import { Analysis, Post, PostAnalysis } from "../types.js" */

import { othersHaveIt } from "./verdicts.js";
import { counted } from "./widgets.js";

/** @type {Record<string, (count: number) => string>} */
const WORDS = {
  "same-problem": othersHaveIt,
  feedback: (count) => `${count} ${count === 1 ? "reply" : "replies"} with thanks or feedback`,
  chatter: (count) => counted(count, "side remark"),
  bot: (count) => counted(count, "automatic notice"),
};

/** @typedef {{ids: string[], words: string, open: boolean}} Run */

/**
 * @param {Analysis} analysis
 * @param {Map<string, Post>} written
 * @param {(id: string) => boolean} mayFold False for a post that is not in the page, or that the reader marked.
 * @returns {Run[]}
 */
export function asideRuns({ posts, best }, written, mayFold) {
  const answering = new Set(posts.flatMap(({ questions }) => questions.map((asked) => asked.answered_by)));
  /** @param {PostAnalysis} post */
  const isAside = ({ id, type, quality, spam, evidence }) =>
    Boolean(type && type in WORDS && quality?.label) &&
    !(id === best || written.get(id)?.accepted || answering.has(id) || evidence.length || spam.hidden || spam.caution);
  /** @param {string} id */
  const parentOf = (id) => written.get(id)?.parent_id ?? posts[0].id;

  /** @type {Map<string, PostAnalysis>[]} */
  const runs = [];
  /** @type {{members: Map<string, PostAnalysis>, parent: string} | null} */
  let run = null;
  for (const post of posts) {
    const parent = parentOf(post.id);
    if (!(isAside(post) && mayFold(post.id))) {
      run = null;
      continue;
    }
    // A run stays within its branch of a tree, since the site may collapse the branch that holds its line.
    if (!run || !(run.parent === posts[0].id || run.parent === parent || run.members.has(parent))) {
      run = { members: new Map(), parent };
      runs.push(run.members);
    }
    run.members.set(post.id, post);
  }
  return runs.map((members) => ({
    ids: [...members.keys()],
    words: describe([...members.values()], written),
    open: false,
  }));
}

/**
 * @param {PostAnalysis[]} run
 * @param {Map<string, Post>} written
 */
function describe(run, written) {
  return Object.entries(WORDS)
    .flatMap(([type, words]) => {
      const ids = run.filter((post) => post.type === type).map(({ id }) => id);
      const count = type === "same-problem" ? new Set(ids.map((id) => written.get(id)?.author ?? id)).size : ids.length;
      return count ? words(count) : [];
    })
    .join(" · ");
}
