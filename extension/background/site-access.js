// Runs the content script on the sites that the user has allowed.

import { allowedSites, BUILT_IN_SITES, CONTENT_FILES, forgetThisTime, runInTab } from "../shared/sites.js";

/** The browser's permissions are the only record, so changes made in its own settings count too. */
export function registerAllowedSites() {
  return navigator.locks.request("register", async () => {
    const matches = await allowedSites();
    await chrome.scripting.unregisterContentScripts();
    if (matches.length === 0) return;
    await chrome.scripting.registerContentScripts([
      {
        id: "allowed-sites",
        matches,
        excludeMatches: BUILT_IN_SITES,
        runAt: "document_start",
        ...CONTENT_FILES,
      },
    ]);
  });
}

/**
 * Spares the user from reloading the tabs that are already open.
 * @param {string[]} patterns
 */
export async function runInOpenTabs(patterns) {
  if (patterns.length === 0) return;
  const tabs = await chrome.tabs.query({ url: patterns, discarded: false });
  const ids = tabs.flatMap(({ id }) => id ?? []);
  // From now on the permission decides, so taking it back stops these tabs too.
  await Promise.all(ids.map(forgetThisTime));
  // Error pages and the browser's store refuse scripts.
  await Promise.allSettled(ids.map(runInTab));
}
