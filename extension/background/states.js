// Every condition that the connection can be in, with what the user should do about it.

import { DEFAULT_PORT } from "../shared/settings.js";

/**
 * @typedef {object} Connection
 * @property {Reason} reason
 * @property {"connected" | "down" | "unpaired" | "incompatible" | "refused" | "paused"} state
 * @property {string} title
 * @property {string} remedy Commands stand between backticks.
 * @property {string} badge The text on the toolbar icon.
 * @property {number} port
 * @property {string} [code] What the daemon's page shows while a pairing awaits approval.
 */

/** @typedef {keyof typeof CONDITIONS} Reason */

const CONDITIONS = /** @type {const} */ ({
  connected: { state: "connected", badge: "", title: "Connected", remedy: "" },
  paused: {
    state: "paused",
    badge: "II",
    title: "Paused",
    remedy: "Resume from AnswerSift's tray icon or its page.",
  },
  down: {
    state: "down",
    badge: "off",
    title: "AnswerSift is not running",
    remedy: "Start it with COMMAND, or open the desktop app. Nothing answers on port PORT.",
  },
  blocked: {
    state: "down",
    badge: "off",
    title: "The browser blocks the connection",
    remedy: "Allow access to 127.0.0.1, where AnswerSift runs on this computer.",
  },
  unpaired: {
    state: "unpaired",
    badge: "?",
    title: "Not paired yet",
    remedy: "Click Pair, then approve on the AnswerSift page that opens.",
  },
  forgotten: {
    state: "unpaired",
    badge: "?",
    title: "Not paired",
    remedy: "The pairing was denied, revoked or not approved in time. Pair again to carry on.",
  },
  pending: {
    state: "unpaired",
    badge: "…",
    title: "Waiting for your approval",
    remedy: "Approve this code on AnswerSift's page. If the page did not open, run COMMAND.",
  },
  stranger: {
    state: "incompatible",
    badge: "!",
    title: "Another program is on port PORT",
    remedy: "It is sent no page text. Start AnswerSift on a free port, and set that port in the options.",
  },
  oldDaemon: {
    state: "incompatible",
    badge: "!",
    title: "AnswerSift is older than this extension",
    remedy: "Upgrade AnswerSift, then start it again.",
  },
  oldExtension: {
    state: "incompatible",
    badge: "!",
    title: "This extension is older than AnswerSift",
    remedy: "Reload it on the browser's extensions page. AnswerSift's page names its folder.",
  },
  unreadable: {
    state: "incompatible",
    badge: "!",
    title: "Stored data cannot be read",
    remedy: "It is left as it is. Upgrade the extension, or reset it.",
  },
  faulty: { state: "refused", badge: "!", title: "AnswerSift needs attention", remedy: "" },
});

const COMMANDS = ["answersift", "python build.py run"];

/**
 * @param {Reason} reason
 * @param {{port: number, command?: string}} daemon Without a known command, both usual ones are named.
 * @param {string} [cause] Stands before the remedy.
 * @returns {Connection}
 */
export function describe(reason, { port, command }, cause = "") {
  const { state, badge, title, remedy } = CONDITIONS[reason];
  const option = port === DEFAULT_PORT ? "" : ` --port ${port}`;
  const commands = (command ? [command] : COMMANDS).map((name) => `\`${name}${option}\``).join(" or ");
  const filled = (/** @type {string} */ text) => text.replace("PORT", String(port)).replace("COMMAND", () => commands);
  return { reason, state, badge, port, title: filled(title), remedy: `${cause} ${filled(remedy)}`.trim() };
}
