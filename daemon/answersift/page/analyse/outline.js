// Threads as one text with a heading for each post, and back, so that both tabs edit the same thing.
//
//   # The title
//   ## Question by mei
//   ## Answer 1 by li
//   ### Comment 1 by omar

/** @import { Post, Thread } from "/extension/types.js" */

import { postsOf, textOf } from "../thread/posts.js";
import { newPost, withText } from "./corrections.js";

const HEADING = /^#{2,3} ((Question|Answer|Comment)(?: \d+)?)(?: by (.+))?:?\s*$/;
const LIKE_A_HEADING = /^(?=\\*#{2,3} (?:Question|Answer|Comment)\b)/gm;
const ESCAPE = /^\\(?=\\*#{2,3} (?:Question|Answer|Comment)\b)/gm;
const TITLE = /^# (.*)$/;

/**
 * Every post and comment, by the name in its heading.
 * @param {Thread[]} threads
 */
function byName(threads) {
  /** @type {Map<string, {post: Post, opens?: Thread}>} */
  const named = new Map();
  let [answers, comments] = [0, 0];
  for (const [number, thread] of threads.entries()) {
    for (const [index, post] of postsOf(thread).entries()) {
      if (index) named.set(`Answer ${++answers}`, { post });
      else named.set(threads.length > 1 ? `Question ${number + 1}` : "Question", { post, opens: thread });
      for (const comment of post.comments ?? []) named.set(`Comment ${++comments}`, { post: comment });
    }
  }
  return named;
}

/** @param {Thread[]} threads */
export function toOutline(threads) {
  const blocks = [...byName(threads)].map(([name, { post, opens }]) => {
    const title = opens?.title ? `# ${oneLine(opens.title)}\n` : "";
    const heading = `${name.startsWith("Comment") ? "###" : "##"} ${name}${post.author ? ` by ${oneLine(post.author)}` : ""}`;
    return `${title}${heading}\n${textOf(post).replace(LIKE_A_HEADING, "\\")}\n`;
  });
  return blocks.join("\n");
}

/**
 * Reads an outline that may have been edited. A post keeps its votes, date and markup for as long as
 * its heading keeps its name.
 * @param {string} text
 * @param {Thread[]} outlined What the outline was made from.
 * @returns {Thread[] | undefined} Undefined where no heading is left.
 */
export function fromOutline(text, outlined) {
  const rows = text.split("\n");
  const headings = rows.flatMap((row, at) => {
    const [, name, kind, author] = row.match(HEADING) ?? [];
    const title = kind === "Question" ? rows[at - 1]?.match(TITLE)?.[1] : undefined;
    return name ? [{ name, kind, author, title, start: title === undefined ? at : at - 1, end: at + 1 }] : [];
  });
  if (!headings.length) return undefined;
  const known = byName(outlined);
  /** @type {(from: number, to?: number) => string} */
  const between = (from, to) => trimLines(rows.slice(from, to).join("\n")).replace(ESCAPE, "");
  let above = between(0, headings[0].start);
  /** @type {Thread[]} */
  const threads = headings[0].kind === "Question" ? [] : [{ question: newPost(above), answers: [] }];
  if (threads.length) above = "";
  for (const [index, { name, kind, author, title, end }] of headings.entries()) {
    const { post: old, opens } = known.get(name) ?? {};
    known.delete(name);
    const body = [above, between(end, headings[index + 1]?.start)].filter(Boolean).join("\n\n");
    above = "";
    const written = !old ? newPost(body) : trimLines(textOf(old)) === body ? old : withText(old, body);
    const isSame = written === old && !old.comments && (old.author ?? undefined) === author;
    const post = isSame ? old : { ...written, author, comments: undefined };
    const thread = threads[threads.length - 1];
    if (kind === "Question") threads.push({ ...opens, title, question: post, answers: [] });
    else if (kind === "Answer") thread.answers.push(post);
    else addComment(thread, post);
  }
  return threads;
}

/**
 * @param {Thread} thread
 * @param {Post} comment
 */
function addComment(thread, comment) {
  const last = thread.answers.at(-1) ?? thread.question;
  const post = { ...last, comments: [...(last.comments ?? []), comment] };
  if (last === thread.question) thread.question = post;
  else thread.answers.splice(-1, 1, post);
}

/** @param {string} text */
function trimLines(text) {
  return text.replace(/^\s*\n/, "").trimEnd();
}

/** @param {string} text */
function oneLine(text) {
  return text.replace(/\s+/g, " ");
}
