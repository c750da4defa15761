// A first, quick analysis of the posts in view, for threads too long to wait for.

/** @import { Analysis, Page, Thread } from "../types.js" */

import { distanceFromView } from "../overlay/viewport.js";

// Up to here the whole thread takes little longer than a second request would.
const LONG_THREAD = 80;
const IN_PREVIEW = { fewest: 2, most: 20 };

/**
 * The question and the replies in or near the window, or null where the thread is sent whole.
 * @param {Page} page
 * @returns {Thread | null}
 */
export function previewOf({ thread, elements }) {
  if (thread.answers.length <= LONG_THREAD) return null;
  const distances = thread.answers.map(({ id }) => {
    const body = elements.get(id)?.body;
    return body ? distanceFromView(body) : Infinity;
  });
  const reach = distances.toSorted((a, b) => a - b)[IN_PREVIEW.fewest - 1];
  const answers = thread.answers.filter((_, index) => distances[index] <= reach).slice(0, IN_PREVIEW.most);
  return { ...thread, answers };
}

/**
 * What a post says by itself: spam, cautions, questions and being an aside. How good an answer is, and what
 * became of it, depends on the rest of the thread.
 * @param {Analysis} analysis
 * @returns {Analysis}
 */
export function settledPart(analysis) {
  const posts = analysis.posts.map((post) => ({
    ...post,
    quality: post.quality?.label === "aside" ? post.quality : null,
    evidence: [],
    repeats: null,
    questions: post.questions.map((question) => ({ ...question, answered_by: null })),
  }));
  return { ...analysis, status: null, best: null, posts };
}
