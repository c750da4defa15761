// The secret that this browser shares with the daemon.

import { call, newSecret } from "./protocol.js";

/** @typedef {{version: number, id: string, secret: string, code: string}} Pairing */

const KEY = "pairing";
const VERSION = 1;

/** @returns {Promise<{pairing?: Pairing, problem?: string}>} */
export async function loadPairing() {
  const pairing = /** @type {any} */ ((await chrome.storage.local.get(KEY))[KEY]);
  if (pairing === undefined) return {};
  if (pairing?.version > VERSION)
    return { problem: "The pairing was saved by a newer version of the extension." };
  return isPairing(pairing) ? { pairing } : { problem: "The stored pairing is damaged." };
}

/**
 * Ask the daemon to have the user approve a new secret. Rejects with the daemon's reason.
 * @param {number} port
 */
export async function requestPairing(port) {
  const secret = newSecret();
  const { body } = await call(port, "/v1/browsers", { body: { name: await browserName(), secret } });
  const pairing = { version: VERSION, id: body?.id, secret, code: body?.code };
  if (!isPairing(pairing)) throw new Error(body?.error ?? "AnswerSift did not take the pairing request.");
  await chrome.storage.local.set({ [KEY]: pairing });
}

export function forgetPairing() {
  return chrome.storage.local.remove(KEY);
}

/** @param {any} value */
function isPairing(value) {
  return (
    value?.version === VERSION &&
    [value.id, value.secret, value.code].every((part) => typeof part === "string")
  );
}

async function browserName() {
  /** @type {{brand: string}[]} */
  const brands = /** @type {any} */ (navigator).userAgentData?.brands ?? [];
  // Chromium-based browsers list "Chromium", a decoy such as "Not:A-Brand", and their own name.
  const own = brands.find(({ brand }) => /^[\w ]+$/.test(brand) && !/Chromium|Brand/.test(brand));
  const browser = own?.brand ?? (location.protocol === "moz-extension:" ? "Firefox" : "Chromium");
  const { os } = await chrome.runtime.getPlatformInfo();
  /** @type {Record<string, string>} */
  const systems = { linux: "Linux", mac: "macOS", win: "Windows", cros: "ChromeOS" };
  return `${browser} on ${systems[os] ?? os}`;
}
