// The settings view: status, theme, paired browsers, question categories and the model card.

/** @import { Status } from "./status.js" */

import { attempt, byId, create } from "/extension/shared/ui/dom.js";
import { call } from "./api.js";
import { loadCategories, saveCategories } from "./categories.js";
import { renderMarkdown } from "./thread/render.js";

/** @type {HTMLInputElement} */
const pause = byId("pause");
/** @type {HTMLSelectElement} */
const similarity = byId("similarity");
/** @type {HTMLInputElement} */
const models = byId("models");

export async function openSettings() {
  // Where the models do not load, the notice above every view already says why.
  await Promise.all([loadCategories(), loadChoices(), loadModel().catch(() => {})]);
}

/** @param {Status} status */
export function drawSettings({ version, port, home, paused, browsers }) {
  const facts = { Version: version, Address: `127.0.0.1:${port}`, "Settings folder": home };
  byId("facts").replaceChildren(
    ...Object.entries(facts).flatMap(([name, value]) => [create("dt", {}, name), create("dd", {}, value)]),
  );
  pause.checked = paused;
  pause.disabled = similarity.disabled = models.disabled = false;
  byId("no-browsers").hidden = browsers.length > 0;
  byId("browsers").replaceChildren(...browsers.map(browserRow));
}

/** With the daemon down, a control that moved would show a setting that does not hold. */
export function freezeSettings() {
  pause.disabled = similarity.disabled = models.disabled = true;
}

/** @param {Status["browsers"][number]} browser */
function browserRow({ id, name, paired }) {
  const day = new Date(paired).toLocaleDateString(undefined, { dateStyle: "medium" });
  const revoke = async () => {
    await call("DELETE", `/v1/browsers/${id}`);
    byId("browsers-heading").focus();
  };
  return create(
    "li",
    { className: "row" },
    create("span", {}, create("bdi", {}, name), create("small", {}, `Paired on ${day}`)),
    create("button", { ariaLabel: `Revoke ${name}`, onclick: () => attempt(revoke) }, "Revoke"),
  );
}

async function loadChoices() {
  const stored = await call("GET", "/v1/settings");
  similarity.value = stored.similarity;
  models.value = stored.models ?? "";
}

async function loadModel() {
  /** @type {{version: string, card: string, categories: string[]}} */
  const model = await call("GET", "/v1/model");
  byId("model-version").textContent = `version ${model.version}`;
  byId("model-card").replaceChildren(renderMarkdown(model.card, false));
  byId("category-names").replaceChildren(...model.categories.map((name) => create("li", {}, name)));
}

/**
 * Say beside a control how its change went.
 * @param {string} id
 * @param {() => Promise<unknown>} change
 */
async function report(id, change) {
  const failure = await change().then(
    () => "",
    (/** @type {Error} */ error) => `Not saved: ${error.message}`,
  );
  byId(id).textContent = failure || "Saved, and in use now.";
  byId(id).classList.toggle("failed", Boolean(failure));
}

/** @param {string} theme */
function applyTheme(theme) {
  document.documentElement.dataset.theme = theme;
  for (const choice of byId("theme").querySelectorAll("input")) choice.checked = choice.value === theme;
}

pause.onchange = () =>
  attempt(async () => {
    const paused = pause.checked;
    await call("PUT", "/v1/pause", { paused }).catch((error) => {
      pause.checked = !paused;
      throw error;
    });
  });

byId("save-categories").onclick = () =>
  report("categories-result", async () => {
    await saveCategories();
    await loadModel();
  });

similarity.onchange = () =>
  report("similarity-result", () =>
    call("PUT", "/v1/settings", { similarity: similarity.value }).finally(loadChoices),
  );

models.onchange = () =>
  report("models-result", async () => {
    await call("PUT", "/v1/settings", { models: models.value.trim() || null });
    await attempt(loadModel);
  });

byId("theme").onchange = ({ target }) => {
  const { value } = /** @type {HTMLInputElement} */ (target);
  localStorage.setItem("theme", value);
  applyTheme(value);
};
applyTheme(localStorage.getItem("theme") ?? "system");
