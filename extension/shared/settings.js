// The user's choices, kept in the browser's local extension storage.

import { DEFAULT_PREFERENCES } from "../overlay/preferences.js";

/**
 * @typedef {object} Settings
 * @property {number} version
 * @property {number} port
 * @property {"lenient" | "default" | "strict"} strictness
 * @property {import("../types.js").Features} features
 * @property {import("../overlay/preferences.js").Preferences} view
 * @property {string[]} disabledSites Host names.
 * @property {string} [problem] Why the stored settings cannot be used; every feature is then off.
 */

export const DEFAULT_PORT = 18517;
const KEY = "settings";

/** @type {Settings} */
const DEFAULTS = {
  version: 1,
  port: DEFAULT_PORT,
  strictness: "default",
  features: { badges: true, spam: true, questions: true },
  view: DEFAULT_PREFERENCES,
  disabledSites: [],
};

/** @returns {Promise<Settings>} */
export async function loadSettings() {
  return interpret((await chrome.storage.local.get(KEY))[KEY]);
}

/** @param {(settings: Settings) => void} listener */
export function onSettingsChange(listener) {
  chrome.storage.onChanged.addListener((changes, area) => {
    if (area === "local" && KEY in changes) listener(interpret(changes[KEY].newValue));
  });
}

/**
 * Rejects, and changes nothing, where the stored settings are damaged or newer.
 * @param {Partial<Settings> | ((settings: Settings) => Partial<Settings>)} change
 */
export async function saveSettings(change) {
  await navigator.locks.request(KEY, async () => {
    const settings = await loadSettings();
    if (settings.problem) throw new Error(settings.problem);
    const patch = typeof change === "function" ? change(settings) : change;
    await chrome.storage.local.set({ [KEY]: { ...settings, ...patch } });
  });
}

/**
 * @param {string} host
 * @param {boolean} enabled
 */
export function switchSite(host, enabled) {
  return saveSettings(({ disabledSites }) => {
    const others = disabledSites.filter((site) => site !== host);
    return { disabledSites: enabled ? others : [...others, host].sort() };
  });
}

/**
 * @param {Settings} settings
 * @param {string} host
 */
export function isReading({ disabledSites, features }, host) {
  return !disabledSites.includes(host) && Object.values(features).some(Boolean);
}

export function resetSettings() {
  return chrome.storage.local.remove(KEY);
}

/** @param {unknown} port */
export function isPort(port) {
  return typeof port === "number" && Number.isInteger(port) && port >= 1 && port <= 65535;
}

/**
 * @param {any} stored
 * @returns {Settings}
 */
function interpret(stored = DEFAULTS) {
  if (stored?.version > DEFAULTS.version) return unusable("were saved by a newer version of the extension");
  const features = { ...DEFAULTS.features, ...stored?.features };
  const settings = { ...DEFAULTS, ...stored, features, view: { ...DEFAULTS.view, ...stored?.view } };
  const valid =
    stored?.version === DEFAULTS.version &&
    isPort(settings.port) &&
    ["lenient", "default", "strict"].includes(settings.strictness) &&
    Object.values({ ...settings.features, ...settings.view }).every((enabled) => typeof enabled === "boolean") &&
    Array.isArray(settings.disabledSites);
  return valid ? settings : unusable("are damaged");
}

/**
 * The defaults would switch sites back on that the user may have switched off.
 * @param {string} cause
 * @returns {Settings}
 */
function unusable(cause) {
  const features = { badges: false, spam: false, questions: false };
  return { ...DEFAULTS, features, problem: `The extension's settings ${cause}.` };
}
