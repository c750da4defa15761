// Which sites the extension runs on: the manifest's, and those that the user has allowed.

// Taking a pattern back in Chromium also takes every pattern that it covers, the manifest's too. Those name
// both schemes, so that neither of these covers them.
export const ALL_SITES = ["http://*/*", "https://*/*"];
export const DAEMON_ACCESS = "*://127.0.0.1/*";

const manifest = /** @type {chrome.runtime.ManifestV3} */ (chrome.runtime.getManifest());
const [{ matches = [], js = [], css = [] }] = manifest.content_scripts ?? [];

export const BUILT_IN_SITES = matches;
export const CONTENT_FILES = { js, css };

/** The match patterns that the user has allowed beyond the built-in sites. */
export async function allowedSites() {
  const { origins = [] } = await chrome.permissions.getAll();
  return origins.filter((origin) => origin !== DAEMON_ACCESS && !BUILT_IN_SITES.includes(origin));
}

/**
 * A match pattern as people would name it.
 * @param {string} pattern
 */
export function siteName(pattern) {
  const host = pattern.split("/")[2] ?? "*";
  return host === "*" ? "All sites" : host.replace(/^\*\./, "");
}

/**
 * Whether the user allows a tab's page to be read, always or "this time".
 * @param {number} tabId
 * @param {string} origin
 */
export async function mayRead(tabId, origin) {
  const { protocol, hostname } = new URL(origin);
  if (await chrome.permissions.contains({ origins: [`${protocol}//${hostname}/*`] })) return true;
  return (await chrome.storage.session.get(onceKey(tabId)))[onceKey(tabId)] === origin;
}

/**
 * @param {number} tabId
 * @param {string} origin
 */
export async function runThisTime(tabId, origin) {
  await chrome.storage.session.set({ [onceKey(tabId)]: origin });
  await runInTab(tabId);
}

/** @param {number} tabId */
export function forgetThisTime(tabId) {
  return chrome.storage.session.remove(onceKey(tabId));
}

/** @param {number} tabId */
function onceKey(tabId) {
  return `this-time:${tabId}`;
}

/**
 * Start in a tab that is already open. Doing so twice is harmless.
 * @param {number} tabId
 */
export async function runInTab(tabId) {
  await chrome.scripting.insertCSS({ target: { tabId }, files: css });
  await chrome.scripting.executeScript({ target: { tabId }, files: js });
}
