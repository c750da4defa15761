// The options page's part about the user's "Spam" and "Not spam" marks.

import { clearMarks, countMarks, exportMarks } from "../content/marks.js";
import { attempt, byId, counted, create } from "../shared/ui/dom.js";

export async function showMarks() {
  byId("export").onclick = () => attempt(download);
  byId("clear").onclick = () =>
    attempt(() => confirm("Forget all of your marks? This cannot be undone.") && clearMarks());
  chrome.storage.onChanged.addListener(draw);
  await draw();
}

async function draw() {
  /** @type {HTMLButtonElement[]} */
  const [exportButton, clearButton] = [byId("export"), byId("clear")];
  try {
    const { marks, threads } = await countMarks();
    byId("marks").textContent = marks
      ? `${counted(marks, "mark")} in ${counted(threads, "thread")}`
      : "No marks yet";
    exportButton.disabled = clearButton.disabled = marks === 0;
  } catch (error) {
    byId("marks").textContent = /** @type {Error} */ (error).message;
    exportButton.disabled = true;
    clearButton.disabled = false;
  }
}

async function download() {
  const href = URL.createObjectURL(new Blob([await exportMarks()], { type: "application/jsonl" }));
  create("a", { href, download: "answersift-marks.jsonl" }).click();
}
