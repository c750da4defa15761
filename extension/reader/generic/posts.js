/** From frames to posts with their details. */

import { readDetails } from "./details.js";
import { frameAlone } from "./lone-post.js";

/** @import {FoundPost, Steps} from "../types.js" */
/** @import {Frame} from "./details.js" */
/** @import {Outline} from "./outline.js" */

/** @typedef {{frames: Frame[], posts: (FoundPost & {position?: number})[]}} Posts */

// More alike boxes than this are no coincidence.
const FEW = 5;

/**
 * @param {Frame[]} frames
 * @param {Outline} outline
 * @returns {Steps<Posts | null>} Null where they are no posts. An unanswered post may share its class with a
 *   footer or a form, but those lack its author and date.
 */
export function* readAlike(frames, outline) {
  if (!frames.length) return null;
  const posts = yield* readDetails(frames, outline);
  // The opening post often has a template of its own, and among few posts that leaves no usual one.
  const apart = frames
    .slice(0, frames.length > FEW ? 1 : FEW)
    .map(({ body }, index) => frameAlone(outline, body, frames[index - 1]?.root.end ?? 0, frames[index + 1]?.root.start ?? outline.lines.length));
  for (const [index, frame] of apart.entries()) {
    const post = posts[index];
    if (post.author && post.date) continue;
    const [alone] = yield* readDetails([frame], outline);
    post.author ??= alone.author;
    post.date ??= alone.date;
  }
  if (frames.length > FEW) return { frames, posts };
  const namesAuthor = (/** @type {Frame} */ { root }) => outline.total("authors", root.start, root.end) > 0;
  const signed = posts.filter(({ author, date }, index) => index > 0 && (date || (author && namesAuthor(apart[index]))));
  return signed.length > (posts.length - 1) / 2 ? { frames, posts } : null;
}

/**
 * @param {Frame[]} frames Posts that share no template.
 * @param {Outline} outline
 * @returns {Steps<Posts>}
 */
export function* readUnalike(frames, outline) {
  const posts = [];
  for (const frame of frames) posts.push(...(yield* readDetails([frame], outline)));
  return { frames, posts };
}
