// The reader's "Spam" and "Not spam" marks, in the browser's local extension storage.
// Each mark is a record of its own, so that tabs cannot overwrite one another. A thread is stored only
// while it has a mark, to give the export its context.

/** @import { Post, Thread } from "../types.js" */
/** @import { Mark } from "./likeness.js" */

import { learnFrom, marksByPost } from "./likeness.js";
import { postsOf } from "./threads.js";

const FORMAT = 1;
const PREFIX = "marks:";
const MARK = `${PREFIX}post:`;
const THREAD = `${PREFIX}thread:`;
const OPENING_LENGTH = 100;
const THREAD_KEY = new RegExp(`^${THREAD}\\[".*\\]$`, "s");

/** @typedef {{format: number, spam: boolean, post: Post, thread: string}} MarkRecord */
/** @typedef {{format: number, thread: Thread}} ThreadRecord */

// A private window leaves no trace on the disk: its marks end with the page.
const storage = chrome.extension?.inIncognitoContext ? memoryStorage() : chrome.storage.local;

/** @type {Promise<Mark[]> | undefined} */
let cached;

/** Read the storage now, so that drawing need not wait for it. */
export function preloadMarks() {
  return (cached ??= readMarks());
}

/**
 * The marks on a thread's posts, and what all marks say of its other posts. Both are by post id.
 * @param {Thread} thread
 */
export async function loadMarks(thread) {
  const all = await preloadMarks();
  const own = [...marksByPost(all, thread, location.host)];
  return {
    marks: new Map(own.map(([id, marks]) => [id, marks.every(({ spam }) => spam)])),
    learned: learnFrom(all, thread, location.host),
  };
}

/**
 * @param {Thread} thread
 * @param {string} id
 * @param {boolean | null} spam Null takes the mark back.
 */
export async function saveMark(thread, id, spam) {
  const post = postsOf(thread).find((post) => post.id === id);
  if (!post) return;
  const { question } = thread;
  const threadKey = THREAD + JSON.stringify([location.host, thread.title, question.id, question.author]);
  // Some forums have no post ids but positions, which recur from page to page, so the text counts too.
  const opening = (post.html ?? post.text ?? "").slice(0, OPENING_LENGTH);
  const key = MARK + JSON.stringify([location.host, id, post.author, opening]);
  checked(await storage.get([key, threadKey]));
  const earlier = marksByPost(await readMarks(), thread, location.host).get(id) ?? [];
  if (spam !== null) {
    await storage.set({
      [key]: { format: FORMAT, spam, post, thread: threadKey },
      [threadKey]: { format: FORMAT, thread },
    });
  }
  const replaced = earlier.map((mark) => mark.key).filter((old) => spam === null || old !== key);
  if (replaced.length) {
    await storage.remove(replaced);
    await removeUnmarkedThreads();
  }
  cached = undefined;
}

/** @param {() => void} listener Called after a change in any tab. */
export function onMarksChange(listener) {
  const reload = () => {
    cached = undefined;
    listener();
  };
  chrome.storage.local.onChanged.addListener((changes) => {
    if (Object.keys(changes).some((key) => key.startsWith(MARK))) reload();
  });
  // A page kept for the Back button has heard of no changes meanwhile.
  addEventListener("pageshow", ({ persisted }) => persisted && reload());
}

/** The marked threads as JSON Lines, for training. Marked posts carry `labels`. */
export async function exportMarks() {
  const records = checked(await allRecords());
  const lines = [...marksByThread(records)].map(([key, marks]) => {
    const thread = /** @type {ThreadRecord | undefined} */ (records[key])?.thread;
    if (!thread) throw new Error(`The stored thread ${key} is missing.`);
    // The text as it was when marked replaces a later edit, and posts from other pages are added.
    const posts = new Map(postsOf(thread).map((post) => [post.id, post]));
    for (const { post, spam } of marks) posts.set(post.id, Object.assign(post, { labels: { spam } }));
    const [question, ...answers] = posts.values();
    return `${JSON.stringify({ format: FORMAT, ...thread, question, answers })}\n`;
  });
  return lines.join("");
}

export async function countMarks() {
  const threads = [...marksByThread(checked(await allRecords())).values()];
  return { threads: threads.length, marks: threads.flat().length };
}

export async function clearMarks() {
  await storage.remove(Object.keys(await allRecords()));
}

/**
 * A record that cannot be read hides nothing.
 * @returns {Promise<Mark[]>}
 */
async function readMarks() {
  return Object.entries(await allRecords(MARK)).flatMap(([key, record]) => {
    if (fault(key, record)) return [];
    const { spam, post, thread } = /** @type {MarkRecord} */ (record);
    const [host, title] = JSON.parse(thread.slice(THREAD.length));
    return { key, host, title, post, spam };
  });
}

/** @returns {Promise<Record<string, unknown>>} */
async function allRecords(prefix = PREFIX) {
  return storage.get((await storage.getKeys()).filter((key) => key.startsWith(prefix)));
}

/** @param {Record<string, unknown>} records */
function marksByThread(records) {
  const marks = Object.entries(records).filter(([key]) => key.startsWith(MARK));
  return Map.groupBy(
    marks.map(([, record]) => /** @type {MarkRecord} */ (record)),
    (mark) => mark?.thread,
  );
}

async function removeUnmarkedThreads() {
  const records = await allRecords();
  const marked = marksByThread(records);
  const threads = Object.keys(records).filter((key) => key.startsWith(THREAD) && !fault(key, records[key]));
  await storage.remove(threads.filter((key) => !marked.has(key)));
}

/** @param {Record<string, unknown>} records */
function checked(records) {
  for (const [key, record] of Object.entries(records)) {
    const problem = fault(key, record);
    if (problem) throw new Error(`The stored record ${key} ${problem}, and was left as it is.`);
  }
  return records;
}

/**
 * What is wrong with a record, if anything.
 * @param {string} key
 * @param {any} record
 */
function fault(key, record) {
  if (record?.format > FORMAT) return "comes from a newer version of AnswerSift";
  const whole = key.startsWith(MARK)
    ? typeof record?.spam === "boolean" && typeof record.post?.id === "string" && THREAD_KEY.test(record.thread)
    : Array.isArray(record?.thread?.answers);
  return whole && record.format === FORMAT ? null : "is damaged";
}

function memoryStorage() {
  /** @type {Record<string, unknown>} */
  const records = {};
  return {
    getKeys: async () => Object.keys(records),
    /** @param {string[]} keys */
    get: async (keys) => Object.fromEntries(Object.entries(records).filter(([key]) => keys.includes(key))),
    /** @param {Record<string, unknown>} changes */
    set: async (changes) => void Object.assign(records, changes),
    /** @param {string | string[]} keys */
    remove: async (keys) => [keys].flat().forEach((key) => delete records[key]),
  };
}
