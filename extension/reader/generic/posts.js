/** From regions to posts with their details. */

import { readDetails } from "./details.js";
import { labelsIn } from "./labels.js";
import { regionAround } from "./lone-post.js";

/** @import {FoundPost, Steps} from "../types.js" */
/** @import {Region} from "./details.js" */
/** @import {Line, Outline} from "./outline.js" */

/** @typedef {{regions: Region[], posts: (FoundPost & {position?: number})[], labels: Set<Line>}} Posts */

// More similar boxes than this are no coincidence.
const FEW = 5;

/**
 * @param {Region[]} regions
 * @param {Outline} outline
 * @returns {Steps<Posts | null>} Null where they are no posts. An unanswered post may share its class with a
 *   footer or a form, but those lack its author and date.
 */
export function* readSimilar(regions, outline) {
  if (!regions.length) return null;
  const labels = labelsIn(regions, outline);
  const posts = yield* readDetails(regions, outline, labels);
  // The opening post often has a template of its own, and among few posts that leaves no usual one.
  const apart = regions
    .slice(0, regions.length > FEW ? 1 : FEW)
    .map(({ body }, index) => regionAround(outline, body, regions[index - 1]?.root.end ?? 0, regions[index + 1]?.root.start ?? outline.lines.length));
  for (const [index, region] of apart.entries()) {
    const post = posts[index];
    if (post.author && post.date) continue;
    const [alone] = yield* readDetails([region], outline, labels);
    post.author ??= alone.author;
    post.date ??= alone.date;
  }
  if (regions.length > FEW) return { regions, posts, labels };
  const namesAuthor = (/** @type {Region} */ { root }) => outline.total("authors", root.start, root.end) > 0;
  const signed = posts.filter(({ author, date }, index) => index > 0 && (date || (author && namesAuthor(apart[index]))));
  return signed.length > (posts.length - 1) / 2 ? { regions, posts, labels } : null;
}

/**
 * @param {Region[]} regions Posts that share no template.
 * @param {Outline} outline
 * @returns {Steps<Posts>}
 */
export function* readDissimilar(regions, outline) {
  const labels = labelsIn(regions, outline);
  const posts = [];
  for (const region of regions) posts.push(...(yield* readDetails([region], outline, labels)));
  return { regions, posts, labels };
}
