// Where text comes from: the clipboard, a drop, a chosen file, or the tray's Analyse clipboard.

/** @import { Thread } from "/extension/types.js" */

import { attempt, byId } from "/extension/shared/ui/dom.js";

/** @typedef {{text: string, thread?: Thread | null}} Source A thread is there if a reader found one. */

const MAX_MIB = 64;
const WEB_PAGE = /\.x?html?$/i;
// Chrome, Edge and SingleFile note a saved page's address in a comment at its top.
const SAVED_FROM = /(?:saved from url=\(\d+\)|^ url: )(https?:\/\/\S+)/m;

/** @param {(source: Source) => void} onSource */
export function watchSources(onSource) {
  /** @param {() => Promise<Source>} read */
  const take = (read) => attempt(async () => onSource(await read()));

  /** @param {DataTransfer} data */
  function takeTransfer(data) {
    const [file] = data.files;
    const [text, html] = [data.getData("text/plain"), data.getData("text/html")];
    take(() => (file && !html ? readFile(file) : readCopy(text, html)));
  }

  document.addEventListener("paste", (event) => {
    if (!event.clipboardData || !replacesEverything(event.target)) return;
    event.preventDefault();
    takeTransfer(event.clipboardData);
  });

  addEventListener("answersift-clipboard", (event) => {
    const { text, html } = /** @type {CustomEvent} */ (event).detail;
    take(() => readCopy(text, html));
  });

  /** @type {HTMLInputElement} */
  const chooser = byId("file");
  byId("open").onclick = () => chooser.click();
  chooser.onchange = () => {
    const [file] = chooser.files ?? [];
    chooser.value = "";
    if (file) take(() => readFile(file));
  };

  watchDrops(takeTransfer);
}

/** @param {(data: DataTransfer) => void} onDrop */
function watchDrops(onDrop) {
  const hint = byId("drop-hint");
  // Text dragged within the page is being edited, and the browser sees to that.
  let fromInside = false;
  document.addEventListener("dragstart", () => (fromInside = true));
  document.addEventListener("dragend", () => (fromInside = false));
  document.addEventListener("dragover", (event) => {
    if (fromInside) return;
    event.preventDefault();
    hint.hidden = false;
  });
  hint.addEventListener("dragleave", () => (hint.hidden = true));
  document.addEventListener("drop", (event) => {
    hint.hidden = true;
    if (fromInside || !event.dataTransfer) return;
    event.preventDefault();
    onDrop(event.dataTransfer);
  });
}

/**
 * A paste into a field is an edit, unless it replaces all of the main text.
 * @param {EventTarget | null} target
 */
function replacesEverything(target) {
  if (target instanceof HTMLTextAreaElement) {
    return target.id === "text" && target.selectionEnd - target.selectionStart === target.textLength;
  }
  return !(target instanceof HTMLInputElement && target.type === "text");
}

/**
 * @param {string} text
 * @param {string} html The same copy as rich text, if there is one.
 * @returns {Promise<Source>}
 */
async function readCopy(text, html) {
  // Whatever becomes of the markup, the plain text is still there to be split.
  const page = html && html.length <= MAX_MIB * 2 ** 20 ? await readHtml(html).catch(reportError) : undefined;
  // A selection that starts inside the question lacks its markup, and the plain text does better.
  const thread = page?.thread?.answers.length && !(page.thread.partial && text) ? page.thread : null;
  const source = { text: text || (page?.text ?? ""), thread };
  if (!source.text.trim()) throw new Error("There is no text to analyse.");
  return source;
}

/**
 * @param {File} file
 * @returns {Promise<Source>}
 */
async function readFile(file) {
  if (file.size > MAX_MIB * 2 ** 20) throw new Error(`${file.name} is over the limit of ${MAX_MIB} MiB.`);
  if (WEB_PAGE.test(file.name) || file.type === "text/html") {
    const { thread } = await readHtml(await file.text());
    if (!thread) throw new Error(`No thread was found in ${file.name}. Try copying its text instead.`);
    return { text: "", thread };
  }
  if (!/\.(?:txt|md|markdown)$/i.test(file.name) && file.type !== "text/plain") {
    throw new Error(`${file.name} is not a text file or a page saved as HTML.`);
  }
  return { text: await file.text() };
}

/**
 * A parsed document has no window, so it runs no script and loads nothing.
 * @param {string} html
 */
async function readHtml(html) {
  const { readThread } = await import("/extension/reader/index.js");
  const page = new DOMParser().parseFromString(html, "text/html");
  const address =
    html.slice(0, 2000).match(SAVED_FROM)?.[1] ??
    page.querySelector("link[rel=canonical]")?.getAttribute("href") ??
    page.querySelector("meta[property='og:url']")?.getAttribute("content");
  const url = URL.parse(address ?? "")?.href;
  const thread = readThread(page, url ?? "about:blank");
  return { text: page.body.textContent ?? "", thread: thread && { ...thread, url } };
}
