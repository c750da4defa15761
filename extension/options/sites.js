// The options page's list of the sites that the user has allowed or switched off.

import { loadSettings, onSettingsChange, switchSite } from "../shared/settings.js";
import { ALL_SITES, allowedSites, BUILT_IN_SITES, siteName } from "../shared/sites.js";
import { attempt, byId, create } from "../shared/ui/dom.js";

export async function showSites() {
  /** @type {HTMLInputElement} */
  const everywhere = byId("all-sites");
  everywhere.onchange = () =>
    attempt(async () => {
      const change = everywhere.checked ? chrome.permissions.request : chrome.permissions.remove;
      await change({ origins: ALL_SITES }).finally(draw);
    });

  async function draw() {
    const [allowed, { disabledSites }] = await Promise.all([allowedSites(), loadSettings()]);
    everywhere.checked = ALL_SITES.every((pattern) => allowed.includes(pattern));
    byId("sites").replaceChildren(
      ...allowed
        .filter((pattern) => !ALL_SITES.includes(pattern))
        .map((pattern) =>
          row(siteName(pattern), "Allowed by you", "Remove", () =>
            chrome.permissions.remove({ origins: [pattern] }),
          ),
        ),
      ...disabledSites.map((host) => row(host, "Switched off", "Switch on", () => switchSite(host, true))),
    );
  }

  byId("built-in").textContent = BUILT_IN_SITES.map(siteName).join(", ");
  chrome.permissions.onAdded.addListener(draw);
  chrome.permissions.onRemoved.addListener(draw);
  onSettingsChange(draw);
  await draw();
}

/**
 * @param {string} name
 * @param {string} state
 * @param {string} verb
 * @param {() => unknown} action
 */
function row(name, state, verb, action) {
  const button = create("button", { ariaLabel: `${verb} ${name}`, onclick: () => attempt(action) }, verb);
  return create("li", { className: "row" }, create("span", {}, name, create("small", {}, state)), button);
}
