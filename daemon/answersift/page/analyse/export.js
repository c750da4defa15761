// The results as Markdown and as a JSON file.

/** @import { Analysis, PostAnalysis, Thread } from "/extension/types.js" */

import { percent, WORDS } from "/extension/overlay/badge.js";
import { create } from "/extension/shared/ui/dom.js";
import { quoted } from "../thread/html.js";
import { placeName, rank, textOf } from "../thread/posts.js";
import { postsOf } from "./corrections.js";

/**
 * @param {Thread} thread
 * @param {Analysis} analysis
 */
export function toMarkdown(thread, analysis) {
  const ranking = rank(thread, analysis).map(
    ({ name, quality }, index) => `${index + 1}. ${literal(name)}: ${quality.label}, ${percent(quality)}%`,
  );
  const posts = postsOf(thread).flatMap((post, index) => {
    const judged = analysis.posts[index];
    const text = textOf(post);
    if (!text && !judged.questions.length) return [];
    const heading = `## ${placeName(index)}${post.author ? ` by ${literal(post.author)}` : ""}`;
    if (judged.spam.hidden) return [heading, `*Folded as spam.* ${literal(judged.spam.reasons.join("; "))}`];
    const questions = judged.questions.map(
      ({ text, category, kind }) => `- Asks (${literal(category ?? kind)}): ${literal(text)}`,
    );
    return [heading, verdict(judged), text && quoted(withoutMarkup(text)), questions.join("\n")];
  });
  const related = analysis.related.map(({ a, b }) => `- “${literal(a.text)}” and “${literal(b.text)}”`);
  const blocks = [
    thread.title && `# ${literal(thread.title)}`,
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

/** @param {PostAnalysis} judged */
function verdict({ quality }) {
  if (!quality?.label) return quality?.note && `*${literal(quality.note)}*`;
  return `**${WORDS[quality.label]}, ${percent(quality)}%.** ${literal(quality.reasons.join("; "))}`.trim();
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
