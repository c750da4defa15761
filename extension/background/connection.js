// Keeps the toolbar and the tabs in step with the daemon, and sends it threads.

import { loadSettings, resetSettings } from "../shared/settings.js";
import { withOriginOnly } from "./address.js";
import { loadCommand } from "./command.js";
import { handshake } from "./handshake.js";
import { forgetPairing, loadPairing, requestPairing } from "./pairing.js";
import { call } from "./protocol.js";
import { describe } from "./states.js";
import { showInToolbar } from "./toolbar.js";

/** @typedef {import("./states.js").Connection} Connection */

const RECHECK_ALARM = "recheck";
const APPROVAL_POLL_MS = 1000;
const ANALYSIS_SECONDS = 120;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let approvalPoll;

export async function checkConnection() {
  const { connection } = await handshake(await loadSettings());
  await report(connection);
  return connection;
}

/** Only a click in the extension leads here, so no program can get itself paired unnoticed. */
export function pair() {
  return navigator.locks.request("pair", async () => {
    const { reason, port } = await checkConnection();
    if (reason === "unpaired" || reason === "forgotten") await requestPairing(port);
    return checkConnection();
  });
}

/** Discard whichever of the settings and the pairing cannot be read. */
export async function resetUnreadable() {
  if ((await loadSettings()).problem) await resetSettings();
  if ((await loadPairing()).problem) await forgetPairing();
  return checkConnection();
}

/**
 * @param {import("../types.js").Thread} thread
 * @param {string | undefined} origin The page's.
 * @returns {Promise<import("../types.js").AnalyzeReply>}
 */
export async function analyze(thread, origin) {
  const settings = await loadSettings();
  const { port, strictness } = settings;
  if (origin === `http://127.0.0.1:${port}`) {
    return { ok: false, state: "refused", message: "AnswerSift's own page draws its own badges." };
  }
  const { connection, credential } = await handshake(settings);
  if (!credential) return fail(connection);
  const options = { body: withOriginOnly(thread), credential, seconds: ANALYSIS_SECONDS };
  const reply = await call(port, `/v1/analyze?strictness=${strictness}`, options).catch(() => null);
  // A daemon that has restarted since its proof no longer knows the credential; the tab will try again.
  if (!reply?.body || reply.status === 401) return fail(describe("down", { port, command: await loadCommand() }));
  if (reply.body.code === "paused") return fail(describe("paused", { port }));
  // Not awaited: the page should not wait for the toolbar.
  void report(connection);
  if (reply.status !== 200) return { ok: false, state: "refused", message: reply.body.error };
  return { ok: true, analysis: reply.body };
}

/** Whether a thread would be analysed now. */
export async function mayAnalyze() {
  const { connection, credential } = await handshake(await loadSettings());
  if (!credential) return fail(connection);
  await report(connection);
  return { ok: true };
}

/**
 * @param {Connection} connection
 * @returns {Promise<import("../types.js").Refusal>}
 */
async function fail(connection) {
  await report(connection);
  const state = /** @type {Exclude<Connection["state"], "connected">} */ (connection.state);
  return { ok: false, state, message: `${connection.title}. ${connection.remedy}` };
}

/**
 * The last state lives in session storage, because the browser stops an idle worker.
 * @param {Connection} connection
 */
function report(connection) {
  clearTimeout(approvalPoll);
  if (connection.reason === "pending") approvalPoll = setTimeout(checkConnection, APPROVAL_POLL_MS);
  return navigator.locks.request("report", async () => {
    const { shown } = await chrome.storage.session.get("shown");
    const summary = `${connection.title} ${connection.remedy}`;
    if (shown === summary) return;
    await chrome.storage.session.set({ shown: summary });
    await showInToolbar(connection);
    if (connection.state === "connected") {
      await chrome.alarms.clear(RECHECK_ALARM);
    } else {
      await chrome.alarms.create(RECHECK_ALARM, { periodInMinutes: 0.5 });
    }
    const concernsTabs = connection.state === "connected" || connection.state === "paused";
    if (shown && concernsTabs) await tellTabs({ type: "connection-changed" });
  });
}

/** @param {object} message */
export async function tellTabs(message) {
  for (const { id } of await chrome.tabs.query({})) tellTab(id, message);
}

/**
 * @param {number | undefined} tabId
 * @param {object} message
 */
export function tellTab(tabId, message) {
  // Most tabs run none of our scripts, and so have no receiver.
  if (tabId !== undefined) chrome.tabs.sendMessage(tabId, message).catch(() => {});
}
