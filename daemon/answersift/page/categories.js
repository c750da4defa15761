// The box for the user's own question categories, which another tab or an editor may change meanwhile.

import { byId } from "/extension/shared/ui/dom.js";
import { ApiError, call } from "./api.js";

/** @type {HTMLTextAreaElement} */
const box = byId("categories");
/** @type {HTMLButtonElement} */
const saveButton = byId("save-categories");

/** The stored text that the box's was edited from. */
let previous = "";

export async function loadCategories() {
  const { text, path } = await call("GET", "/v1/categories");
  byId("categories-path").textContent = path;
  // Unsaved edits outlast a visit to another view.
  if (saveButton.disabled) box.value = previous = text;
}

export async function saveCategories() {
  const text = box.value;
  try {
    previous = (await call("PUT", "/v1/categories", { text, previous })).text;
  } catch (error) {
    const stored = error instanceof ApiError && error.code === "conflict" && (await call("GET", "/v1/categories")).text;
    if (!stored || stored === previous) throw error;
    box.value = [box.value.trimEnd(), ...additions(previous, stored, box.value)].join("\n\n") + "\n";
    previous = stored;
    throw new Error("the categories were changed elsewhere. What was added there is now at the end: check it and save again.", {
      cause: error,
    });
  }
  box.focus();
  saveButton.disabled = box.value === text;
}

/**
 * What `stored` has gained since `original`, each part under its category's name, which a file may repeat.
 * @param {string} original
 * @param {string} stored
 * @param {string} edited
 */
function additions(original, stored, edited) {
  const known = new Set([original, edited].flatMap(linesOf).map((entry) => entry.join("\n")));
  const added = linesOf(stored).filter((entry) => !known.has(entry.join("\n")));
  return [...Map.groupBy(added, ([heading]) => heading)].map(([heading, entries]) =>
    [heading, ...entries.map(([, line]) => line)].filter(Boolean).join("\n"),
  );
}

/**
 * @param {string} text
 * @returns {[string, string][]} Each line with the heading above it.
 */
function linesOf(text) {
  let heading = "";
  return text.split("\n").flatMap((row) => {
    const line = row.trim();
    if (line.startsWith("[")) heading = line;
    return line && line !== heading ? [[heading, line]] : [];
  });
}

box.oninput = () => {
  saveButton.disabled = false;
  byId("categories-result").textContent = "";
};
