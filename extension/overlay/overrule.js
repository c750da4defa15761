// Puts the reader's own spam verdicts into an analysis, so that nothing marked as spam is recommended or quoted.

/** @import { Analysis } from "../types.js" */

/** @typedef {{spam: boolean, reason: string}} Learned What the marks on other posts say of this one. */

/**
 * @param {Analysis} analysis
 * @param {string} questionId
 * @param {Map<string, boolean>} marks
 * @param {Map<string, Learned>} learned
 * @returns {Analysis}
 */
export function overrule(analysis, questionId, marks, learned) {
  /** @param {string | null} id */
  const verdictOn = (id) => (id === null ? undefined : (marks.get(id) ?? learned.get(id)?.spam));
  const posts = analysis.posts.map((post) => {
    const verdict = verdictOn(post.id);
    // The models alone never fold the opening post.
    const hidden = verdict ?? (post.spam.hidden && post.id !== questionId);
    const reason = verdict && learned.get(post.id)?.reason;
    return {
      ...post,
      spam: { ...post.spam, hidden, reasons: reason ? [reason] : post.spam.reasons },
      quality: verdict ? null : post.quality,
      evidence: post.evidence.filter((said) => !verdictOn(said.post)),
      repeats: verdictOn(post.repeats) ? null : post.repeats,
      questions: post.questions.map((asked) =>
        verdictOn(asked.answered_by) ? { ...asked, answered_by: null } : asked,
      ),
    };
  });
  if (verdictOn(analysis.best)) return { ...analysis, posts, status: null, best: null };
  // "Solved" may have rested on a spammer's word alone.
  const [before, after] = [analysis.posts, posts].map((all) =>
    all.some(({ evidence }) => evidence.some(({ kind }) => kind === "worked")),
  );
  return {
    ...analysis,
    posts,
    status: analysis.status === "solved" && before && !after ? "answered" : analysis.status,
  };
}
