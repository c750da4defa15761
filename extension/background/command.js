// The command that starts the user's installation. It is needed when the daemon is down, so it is remembered.

import { call } from "./protocol.js";

const KEY = "installation";
const VERSION = 1;

/** @type {string | undefined} */
let askedRun;

/** @returns {Promise<string | undefined>} */
export async function loadCommand() {
  const stored = /** @type {any} */ ((await chrome.storage.local.get(KEY))[KEY]);
  return stored?.version === VERSION && typeof stored.command === "string" ? stored.command : undefined;
}

/**
 * Only for a daemon that has proved itself: a stranger must not choose what the user is told to run.
 * @param {number} port
 * @param {string} run Names this run of the daemon, which is asked once.
 */
export async function rememberCommand(port, run) {
  if (run === askedRun) return;
  const command = (await call(port, "/v1/health").catch(() => null))?.body?.command;
  if (typeof command !== "string") return;
  askedRun = run;
  await chrome.storage.local.set({ [KEY]: { version: VERSION, command } });
}
