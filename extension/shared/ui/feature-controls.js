// The three feature switches and the spam strictness, as the popup and the options page show them.

import { loadSettings, onSettingsChange, saveSettings } from "../settings.js";
import { attempt, create } from "./dom.js";

const FEATURES = /** @type {const} */ ([
  ["badges", "Summary and badges", "What worked, and what to distrust"],
  ["questions", "Highlight questions", "With or without a question mark"],
  ["spam", "Fold spam", "To one line that opens again"],
]);
const STRICTNESS = /** @type {const} */ ([
  ["lenient", "Lenient", "Folds only the most blatant spam."],
  ["default", "Balanced", "Leaves doubtful posts in view."],
  ["strict", "Strict", "Folds more spam, and now and then an honest post."],
]);

/** @param {HTMLElement} container */
export async function showFeatureControls(container) {
  const switches = FEATURES.map(([name, label, hint]) => {
    const input = create("input", { type: "checkbox", role: "switch", id: name });
    input.onchange = () => {
      // Read now: saving may wait for an earlier change, which redraws the switch.
      const change = { [name]: input.checked };
      attempt(() => saveSettings(({ features }) => ({ features: { ...features, ...change } })));
    };
    container.append(
      create("label", { className: "row" }, create("span", {}, label, create("small", {}, hint)), input),
    );
    return { name, input };
  });

  const segments = create("div", { className: "segments" });
  const levels = STRICTNESS.map(([strictness, label, hint]) => {
    const input = create("input", { type: "radio", name: "strictness", value: strictness });
    input.onchange = () => attempt(() => saveSettings({ strictness }));
    segments.append(create("label", {}, input, label));
    return { strictness, input, hint };
  });
  const levelHint = create("small");
  const group = create("fieldset", {}, create("legend", {}, "Spam strictness"), segments, levelHint);
  container.append(group);

  /** @param {import("../settings.js").Settings} settings */
  function draw(settings) {
    for (const { name, input } of switches) {
      input.checked = settings.features[name];
      input.disabled = Boolean(settings.problem);
    }
    for (const { strictness, input, hint } of levels) {
      input.checked = strictness === settings.strictness;
      if (input.checked) levelHint.textContent = hint;
    }
    group.disabled = !settings.features.spam;
  }

  onSettingsChange(draw);
  draw(await loadSettings());
}
