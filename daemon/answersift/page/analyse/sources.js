// Where text comes from: the clipboard, a drop, a chosen file, or the tray's Analyse clipboard.

/** @import { Thread } from "/extension/types.js" */
/** @import { LeftOut } from "../api.js" */

import { attempt, byId } from "/extension/shared/ui/dom.js";
import { htmlToMarkdown } from "../thread/to-markdown.js";
import { decode } from "./decode.js";
import { readMarkup, readRichCopy } from "./markup.js";

/** @typedef {{text: string, thread?: Thread, leftOut?: LeftOut[]}} Source A thread is there if a reader found one. */

const MAX_MIB = 64;
const WEB_PAGE = /\.x?html?$/i;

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
  const markup = html.length <= MAX_MIB * 2 ** 20 ? html : "";
  // Whatever becomes of the markup, the plain text is still there to be split.
  const rich = markup && (await readRichCopy(text, markup).catch(reportError));
  if (rich) return rich;
  const plain = text.trim() ? text : htmlToMarkdown(markup);
  if (!plain.trim()) throw new Error("There is no text to analyse.");
  return { text: plain };
}

/**
 * @param {File} file
 * @returns {Promise<Source>}
 */
async function readFile(file) {
  if (file.size > MAX_MIB * 2 ** 20) throw new Error(`${file.name} is over the limit of ${MAX_MIB} MiB.`);
  if (WEB_PAGE.test(file.name) || file.type === "text/html") {
    const thread = await readMarkup(await decode(file, true));
    if (!thread) throw new Error(`No thread was found in ${file.name}. Try copying its text instead.`);
    return { text: "", thread };
  }
  if (!/\.(?:txt|md|markdown)$/i.test(file.name) && file.type !== "text/plain") {
    throw new Error(`${file.name} is not a text file or a page saved as HTML.`);
  }
  return { text: await decode(file, false) };
}
