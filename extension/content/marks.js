// The reader's "Spam" and "Not spam" marks, in the browser's local extension storage.
// Each mark is a record of its own, so that tabs cannot overwrite one another. A thread is stored only
// while it has a mark, to give the export its context.

/** @import { Page, Post, Thread } from "../types.js" */

const FORMAT = 1;
const PREFIX = "marks:";
const MARK = `${PREFIX}post:`;
const THREAD = `${PREFIX}thread:`;
const OPENING_LENGTH = 100;

/** @typedef {{format: number, spam: boolean, post: Post, thread: string}} MarkRecord */
/** @typedef {{format: number, thread: Thread}} ThreadRecord */

// A private window leaves no trace on the disk: its marks end with the page.
const storage = chrome.extension?.inIncognitoContext ? memoryStorage() : chrome.storage.local;

/** @type {(() => void)[]} */
const listeners = [];

/**
 * The marks on a page's posts, by post id. A record that cannot be read hides nothing.
 * @param {Page} page
 */
export async function loadMarks(page) {
  const keys = new Map(page.thread.answers.map((post) => [markKey(page, post), post.id]));
  /** @type {Map<string, boolean>} */
  const marks = new Map();
  for (const [key, record] of Object.entries(await storage.get([...keys.keys()]))) {
    const id = keys.get(key);
    if (id !== undefined && !fault(key, record)) marks.set(id, /** @type {MarkRecord} */ (record).spam);
  }
  return marks;
}

/**
 * @param {Page} page
 * @param {string} id
 * @param {boolean | null} spam Null takes the mark back.
 */
export async function saveMark(page, id, spam) {
  const { thread } = page;
  const post = thread.answers.find((answer) => answer.id === id);
  if (!post) return;
  const key = markKey(page, post);
  const { question } = thread;
  const threadKey = THREAD + JSON.stringify([location.host, thread.title, question.id, question.author]);
  checked(await storage.get([key, threadKey]));
  if (spam === null) {
    await storage.remove(key);
    await removeUnmarkedThreads();
  } else {
    await storage.set({
      [key]: { format: FORMAT, spam, post, thread: threadKey },
      [threadKey]: { format: FORMAT, thread },
    });
  }
  if (storage !== chrome.storage.local) for (const listener of listeners) listener();
}

/** @param {() => void} listener Called after a change in any tab. */
export function onMarksChange(listener) {
  listeners.push(listener);
  chrome.storage.local.onChanged.addListener((changes) => {
    if (Object.keys(changes).some((key) => key.startsWith(MARK))) listener();
  });
}

/** The marked threads as JSON Lines, for training. Marked answers carry `labels`. */
export async function exportMarks() {
  const records = checked(await allRecords());
  const lines = [...marksByThread(records)].map(([key, marks]) => {
    const thread = /** @type {ThreadRecord | undefined} */ (records[key])?.thread;
    if (!thread) throw new Error(`The stored thread ${key} is missing.`);
    // The text as it was when marked replaces a later edit, and posts from other pages are added.
    const answers = new Map(thread.answers.map((post) => [post.id, post]));
    for (const { post, spam } of marks) answers.set(post.id, Object.assign(post, { labels: { spam } }));
    return `${JSON.stringify({ format: FORMAT, ...thread, answers: [...answers.values()] })}\n`;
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
 * Some forums have no post ids, and a position may pass to another post, so the author and opening count too.
 * @param {Page} page
 * @param {Post} post
 */
function markKey({ elements }, { id, author }) {
  const text = elements.get(id)?.body.textContent ?? "";
  const opening = text.trim().slice(0, 10 * OPENING_LENGTH).replace(/\s+/g, " ").slice(0, OPENING_LENGTH);
  return MARK + JSON.stringify([location.host, id, author, opening]);
}

async function allRecords() {
  const entries = Object.entries(await storage.get(null));
  return Object.fromEntries(entries.filter(([key]) => key.startsWith(PREFIX)));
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
    ? typeof record?.spam === "boolean" && typeof record.post?.id === "string" && typeof record.thread === "string"
    : Array.isArray(record?.thread?.answers);
  return whole && record.format === FORMAT ? null : "is damaged";
}

function memoryStorage() {
  /** @type {Record<string, unknown>} */
  const records = {};
  return {
    /** @param {string[] | null} keys */
    get: async (keys) => Object.fromEntries(Object.entries(records).filter(([key]) => keys?.includes(key) ?? true)),
    /** @param {Record<string, unknown>} changes */
    set: async (changes) => void Object.assign(records, changes),
    /** @param {string | string[]} keys */
    remove: async (keys) => [keys].flat().forEach((key) => delete records[key]),
  };
}
