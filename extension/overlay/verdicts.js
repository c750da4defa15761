// What a reader is told about a post and a thread, as plain data. The analysis has decided; this puts it in words.

/** @import { Analysis, Evidence, Post, PostAnalysis, Thread } from "../types.js" */

export const WORDS = {
  caution: "Caution",
  best: "Best answer",
  outdated: "Outdated",
  disputed: "Disputed",
  worked: "Worked",
  failed: "Failed",
  good: "Good answer",
  fair: "Fair answer",
  poor: "Poor answer",
  aside: "Aside",
};

/** @type {Record<string, string>} A question's `wants`, in plain words. */
export const WANTS = {
  "how-to": "Asks how to do it",
  reason: "Asks why",
  comparison: "Asks for a comparison",
  fact: "Asks for a fact",
  recommendation: "Asks for a recommendation",
};

const EVIDENCE_ORDER = /** @type {const} */ (["outdated", "disputed", "worked", "failed"]);
const MAX_NAMES = 2;
const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/;
// From 1973 to 2286. Other numbers may be milliseconds, years or dates such as 20260304.
const UNIX_SECONDS = { from: 1e8, to: 1e10 };
// A missing time of day or zone can reverse the order of dates that are closer than this.
const CLEARLY_LATER_MS = 2 * 24 * 3600 * 1000;

/** @typedef {{kind: keyof typeof WORDS, words: string}} Verdict */

/**
 * @typedef {object} Answer
 * @property {string} id
 * @property {string | null} author
 * @property {string | null} gist
 * @property {boolean} isCode
 * @property {boolean} accepted
 */

/**
 * `post` is the id of the post or comment where `text` stands; `about` is the post warned of.
 * @typedef {Verdict & {about: Answer, post: string, text: string}} Warning
 */

/**
 * @typedef {object} Summary
 * @property {"solved" | "answered" | "open"} status
 * @property {string} headline "Solved", or less where part of the thread was not read.
 * @property {string} scope What the headline rests on: "12 replies read".
 * @property {(Answer & {words: string}) | null} best
 * @property {{words: string, post: string, text: string} | null} worked Who says that the best answer worked.
 * @property {Warning[]} warnings The most pressing first.
 * @property {string | null} sameProblem "3 others have this problem".
 * @property {(Answer & {count: number, badge: Verdict | null})[]} approaches By rank; empty where none repeats.
 */

/**
 * A post's badge, or null where it has none.
 * @param {PostAnalysis} post
 * @param {Analysis} analysis
 * @returns {Verdict | null}
 */
export function badgeOf(post, analysis) {
  return badgesOf(post, analysis)[0] ?? null;
}

/**
 * All that holds of a post, such as Best answer and Outdated. What the page says of it replaces its label.
 * @param {PostAnalysis} post
 * @param {Analysis} analysis
 * @returns {Verdict[]}
 */
export function badgesOf({ id, evidence, quality, spam }, { best }) {
  if (spam.caution) return [verdict("caution")];
  const said = spam.hidden ? [] : EVIDENCE_ORDER.filter((kind) => evidence.some((item) => item.kind === kind));
  if (id === best) return [verdict("best"), ...said.map(verdict)];
  return said.length || !quality?.label ? said.map(verdict) : [verdict(quality.label)];
}

/**
 * The answers, in the analysis's order of rank.
 * @param {Analysis} analysis
 */
export function rankedAnswers({ posts }) {
  return posts.filter((post) => rankOf(post) < Infinity && !post.spam.hidden).sort((a, b) => rankOf(a) - rankOf(b));
}

/**
 * Null for a thread that asks nothing or has no replies.
 * @param {Thread} thread
 * @param {Analysis} analysis
 * @param {boolean} [continues] More replies follow than the thread holds.
 * @returns {Summary | null}
 */
export function summaryOf(thread, analysis, continues = false) {
  const { status } = analysis;
  if (!status || !thread.answers.length) return null;
  const written = postsById(thread);
  const isWhole = !thread.partial && !continues;
  const best = analysis.posts.find(({ id }) => id === analysis.best);
  const answer = best && answerOf(best, written);
  const worked = best?.evidence.filter(({ kind }) => kind === "worked") ?? [];
  // On part of a thread, the solution that others report may be a reply that was not read.
  const isSettled = isWhole || answer?.accepted || worked.length > 0;
  const headlines = isSettled
    ? { solved: "Solved", answered: "Answered", open: "Open" }
    : { solved: "Reported solved", answered: "Answered", open: "No answer on this page" };
  const count = analysis.posts.length - 1;
  const unread = thread.partial ? ", earlier ones not" : continues ? ", later ones not" : "";
  const sharing = analysis.posts.filter(({ type, spam }) => type === "same-problem" && !spam.hidden);
  const others = new Set(sharing.map(({ id }) => written.get(id)?.author ?? id)).size;
  return {
    status,
    headline: headlines[status],
    scope: `${count} ${count === 1 ? "reply" : "replies"} read${unread}`,
    best: answer ? { ...answer, words: isSettled ? WORDS.best : "Best on this page" } : null,
    worked: worked.length ? whoSays(worked, thread, written) : null,
    warnings: warningsOf(analysis, written),
    sameProblem: others ? othersHaveIt(others) : null,
    approaches: approachesOf(analysis, written),
  };
}

/** @param {number} count */
export function othersHaveIt(count) {
  return count === 1 ? "1 other has this problem" : `${count} others have this problem`;
}

/**
 * The highest ranked answer without a warning that was posted after an outdated one. Without clear dates,
 * `isNewer` is false and any such answer serves.
 * @param {PostAnalysis} outdated
 * @param {Analysis} analysis
 * @param {Map<string, Post>} written
 * @returns {(Answer & {isNewer: boolean}) | null}
 */
export function replacementFor(outdated, analysis, written) {
  const posted = timeOf(written.get(outdated.id));
  const approach = approachFinder(analysis);
  const found = rankedAnswers(analysis).find(
    (post) =>
      approach(post.id) !== approach(outdated.id) &&
      !post.spam.caution &&
      post.quality?.label !== "poor" &&
      post.evidence.every(({ kind }) => kind === "worked") &&
      !(timeOf(written.get(post.id)) <= posted),
  );
  if (!found) return null;
  return { ...answerOf(found, written), isNewer: timeOf(written.get(found.id)) - posted > CLEARLY_LATER_MS };
}

/**
 * Every post and comment.
 * @param {Thread} thread
 * @returns {Map<string, Post>}
 */
export function postsById({ question, answers }) {
  return new Map(
    [question, ...answers].flatMap((post) => [post, ...(post.comments ?? [])]).map((post) => [post.id, post]),
  );
}

/**
 * @param {keyof typeof WORDS} kind
 * @returns {Verdict}
 */
function verdict(kind) {
  return { kind, words: WORDS[kind] };
}

/** @param {PostAnalysis} post */
function rankOf({ quality }) {
  return quality?.rank ?? Infinity;
}

/**
 * @param {PostAnalysis} post
 * @param {Map<string, Post>} written
 * @returns {Answer}
 */
function answerOf({ id, gist, gist_is_code }, written) {
  const post = written.get(id);
  return { id, author: post?.author ?? null, gist, isCode: Boolean(gist_is_code), accepted: Boolean(post?.accepted) };
}

/**
 * "Worked for the asker, li and 2 others", with the asker's sentence where there is one.
 * @param {Evidence[]} worked
 * @param {Thread} thread
 * @param {Map<string, Post>} written
 */
function whoSays(worked, { question }, written) {
  /** @param {Evidence} evidence */
  const authorOf = ({ post }) => written.get(post)?.author;
  /** @param {Evidence} evidence */
  const isAsker = (evidence) =>
    evidence.post === question.id || (!!question.author && authorOf(evidence) === question.author);
  const inOrder = worked.toSorted((a, b) => Number(isAsker(b)) - Number(isAsker(a)));
  const names = new Map(
    inOrder.map((item) => [authorOf(item) ?? item.post, isAsker(item) ? "the asker" : authorOf(item)]),
  );
  const named = [...names.values()].filter((name) => name != null).slice(0, MAX_NAMES);
  const rest = names.size - named.length;
  if (rest) named.push(`${rest} ${named.length ? "other" : "reader"}${rest === 1 ? "" : "s"}`);
  const { post, text } = inOrder[0];
  return { words: `Worked for ${new Intl.ListFormat("en-GB").format(named)}`, post, text };
}

/**
 * A failure matters here only where the answer is recommended, or where it leaves the thread open.
 * @param {Analysis} analysis
 * @param {Map<string, Post>} written
 * @returns {Warning[]}
 */
function warningsOf({ posts, best, status }, written) {
  /** @param {PostAnalysis} post */
  const urgency = ({ id, spam }) => [id === best, written.get(id)?.accepted, spam.caution, true].findIndex(Boolean);
  const visible = posts.filter(({ spam, evidence }) => !spam.hidden && (spam.caution || evidence.length));
  visible.sort((a, b) => urgency(a) - urgency(b) || rankOf(a) - rankOf(b) || 0);
  return visible.flatMap((post) => {
    const about = answerOf(post, written);
    if (post.spam.caution) return [{ ...verdict("caution"), about, post: post.id, text: post.spam.caution }];
    const failureMatters = post.id === best || about.accepted || status === "open";
    const kinds = EVIDENCE_ORDER.filter((kind) => kind !== "worked" && (kind !== "failed" || failureMatters));
    return kinds.flatMap((kind) => {
      const said = post.evidence.find((item) => item.kind === kind);
      return said ? [{ ...verdict(kind), about, post: said.post, text: said.text }] : [];
    });
  });
}

/**
 * @param {Analysis} analysis
 * @param {Map<string, Post>} written
 */
function approachesOf(analysis, written) {
  const answers = rankedAnswers(analysis).filter(({ spam }) => !spam.caution);
  const approach = approachFinder(analysis);
  const groups = [...Map.groupBy(answers, ({ id }) => approach(id)).values()];
  if (groups.length === answers.length) return [];
  return groups
    .filter((group) => group.length > 1 || group[0].quality?.label !== "poor")
    .map((group) => ({ ...answerOf(group[0], written), count: group.length, badge: badgeOf(group[0], analysis) }));
}

/**
 * Gives the id of the first answer that said what an answer says.
 * @param {Analysis} analysis
 */
function approachFinder({ posts }) {
  const earlier = new Map(posts.map(({ id, repeats }) => [id, repeats]));
  return (/** @type {string} */ id) => {
    const seen = new Set([id]);
    for (let next = earlier.get(id); next && !seen.has(next); next = earlier.get(next)) seen.add((id = next));
    return id;
  };
}

/**
 * NaN unless the date is beyond doubt.
 * @param {Post | undefined} post
 */
function timeOf(post) {
  const created = post?.created;
  if (typeof created === "number") {
    return created >= UNIX_SECONDS.from && created < UNIX_SECONDS.to ? created * 1000 : NaN;
  }
  const [, day, time = "00:00", zone = "Z"] = ISO_DATE.exec(created ?? "") ?? [];
  return day ? Date.parse(`${day}T${time}${zone}`) : NaN;
}
