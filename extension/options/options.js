import { isPort, loadSettings, onSettingsChange, saveSettings } from "../shared/settings.js";
import { showConnection } from "../shared/ui/connection-card.js";
import { attempt, byId, create } from "../shared/ui/dom.js";
import { showFeatureControls } from "../shared/ui/feature-controls.js";
import { showMarks } from "./marks.js";
import { showSites } from "./sites.js";

showConnection(byId("connection"));
void showPort();
void showFeatureControls(byId("features"));
void showSites();
void showMarks();
void showShortcuts();

async function showPort() {
  /** @type {HTMLInputElement} */
  const input = byId("port");
  /** @param {import("../shared/settings.js").Settings} settings */
  const draw = ({ port }) => {
    if (document.activeElement !== input) input.value = String(port);
  };
  input.onchange = () =>
    attempt(() => {
      const port = Number(input.value);
      if (!isPort(port)) throw new Error("The port must be a whole number from 1 to 65535.");
      return saveSettings({ port });
    });
  onSettingsChange(draw);
  draw(await loadSettings());
  input.disabled = false;
}

async function showShortcuts() {
  const commands = (await chrome.commands.getAll()).filter(({ description }) => description);
  byId("shortcuts").replaceChildren(
    ...commands.map(({ description = "", shortcut }) =>
      create(
        "li",
        { className: "row" },
        create("span", {}, description),
        create("kbd", {}, shortcut || "not set"),
      ),
    ),
  );
  // Firefox has a call for this, and Chromium an address.
  const { openShortcutSettings } = /** @type {{openShortcutSettings?: () => void}} */ (chrome.commands);
  byId("edit-shortcuts").onclick = () =>
    openShortcutSettings
      ? openShortcutSettings()
      : chrome.tabs.create({ url: "chrome://extensions/shortcuts" });
}
