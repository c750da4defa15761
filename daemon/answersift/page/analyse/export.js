// The results as Markdown and as a JSON file.

/** @import { Analysis, Post, PostAnalysis, Thread } from "/extension/types.js" */

import { badgesOf, postsById, summaryOf, WANTS, WORDS } from "/extension/overlay/verdicts.js";
import { create } from "/extension/shared/ui/dom.js";
import { factsOf, placeName, postsOf, rankingOf, textOf } from "../thread/posts.js";

/**
 * @param {Thread} thread
 * @param {Analysis} analysis
 */
export function toMarkdown(thread, analysis) {
  const ranking = rankingOf(thread, analysis).map(
    ({ name, verdicts, preview }, index) =>
      `${index + 1}. ${literal(name)}${verdicts.length ? ` (${wordsOf(verdicts)})` : ""}: ${literal(preview)}`,
  );
  const written = postsById(thread);
  const posts = postsOf(thread).flatMap((post, index) => postBlocks(post, index, analysis, written));
  const related = analysis.related.map(({ a, b }) => `- “${literal(a.text)}” and “${literal(b.text)}”`);
  const blocks = [
    thread.title && `# ${literal(thread.title)}`,
    summaryLine(thread, analysis),
    ...section("Ranking", ranking),
    ...posts,
    ...section("Similar questions", related),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

/**
 * The analysis in its usual format, with the thread that it is about.
 * @param {Thread} thread
 * @param {Analysis} analysis
 */
export function saveJson(thread, analysis) {
  const file = new Blob([JSON.stringify({ ...analysis, thread }, null, 2)], { type: "application/json" });
  const href = URL.createObjectURL(file);
  create("a", { href, download: "answersift-analysis.json" }).click();
  URL.revokeObjectURL(href);
}

/**
 * @param {Thread} thread
 * @param {Analysis} analysis
 */
function summaryLine(thread, analysis) {
  const summary = summaryOf(thread, analysis);
  if (!summary) return "";
  const { headline, scope, best, worked, sameProblem } = summary;
  const facts = [scope, best?.author && `${best.words} by ${best.author}`, worked?.words, sameProblem];
  return `**${headline}.** ${literal(facts.filter(Boolean).join(". "))}.`;
}

/**
 * @param {Post} post
 * @param {number} index
 * @param {Analysis} analysis
 * @param {Map<string, Post>} written
 */
function postBlocks(post, index, analysis, written) {
  const judged = analysis.posts[index];
  const text = textOf(post);
  if (!text && !judged.questions.length && !post.comments?.length) return [];
  const heading = `## ${placeName(index)}${signature(post)}`;
  if (judged.spam.hidden) return [heading, `*Folded as spam.* ${literal(judged.spam.reasons.join("; "))}`.trim()];
  const evidence = judged.evidence.map(({ kind, post: id, text }) => {
    const author = written.get(id)?.author;
    return `- ${WORDS[kind]}${author ? `, says ${literal(author)}` : ""}: “${literal(text)}”`;
  });
  const questions = judged.questions.map(({ text, wants }) => `- ${WANTS[wants ?? ""] ?? "Asks"}: ${literal(text)}`);
  const comments = (post.comments ?? []).map((comment) => `- Comment${signature(comment)}: ${literal(textOf(comment))}`);
  const body = text && withoutMarkup(text).replace(/^/gm, "> ");
  return [heading, verdict(judged, analysis), body, [...evidence, ...questions, ...comments].join("\n")];
}

/** @param {Post} post */
function signature(post) {
  const facts = factsOf(post).join(", ");
  return literal(`${post.author ? ` by ${post.author}` : ""}${facts && ` (${facts})`}`);
}

/**
 * @param {PostAnalysis} judged
 * @param {Analysis} analysis
 */
function verdict(judged, analysis) {
  const { quality, spam } = judged;
  const verdicts = badgesOf(judged, analysis);
  if (!verdicts.length) return quality?.note && `*${literal(quality.note)}*`;
  return `**${wordsOf(verdicts)}.** ${literal(spam.caution ?? quality?.reasons.join("; ") ?? "")}`.trim();
}

/** @param {{words: string}[]} verdicts */
function wordsOf(verdicts) {
  return verdicts.map(({ words }) => words).join(", ");
}

/**
 * @param {string} heading
 * @param {string[]} lines
 */
function section(heading, lines) {
  return lines.length ? [`## ${heading}`, lines.join("\n")] : [];
}

/**
 * Someone else's words, on one line, such that Markdown reads them as words.
 * @param {string} text
 */
function literal(text) {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>#|~&]/g, "\\$&");
}

/**
 * A post keeps its own Markdown, but outside code its tags and images become text.
 * @param {string} text
 */
function withoutMarkup(text) {
  return text.replace(/^```[^`\n]*\n[^]*?^```$|`[^`\n]+`|\\.|(<|!(?=\[))/gm, (all, mark) => (mark ? `\\${mark}` : all));
}
