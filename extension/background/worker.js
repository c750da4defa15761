// The service worker. The browser may stop it at any time, so it only reacts to events.

import { onSettingsChange, saveSettings } from "../shared/settings.js";
import { BUILT_IN_SITES, DAEMON_ACCESS, mayRead } from "../shared/sites.js";
import { analyze, checkConnection, mayAnalyze, pair, resetUnreadable, tellTab, tellTabs } from "./connection.js";
import { registerAllowedSites, runInOpenTabs } from "./site-access.js";

/** What the popup and the options page may ask for, and a script in a web page may not. */
const OWN_PAGE_REQUESTS = new Map([
  ["connection", checkConnection],
  ["pair", pair],
  ["reset", resetUnreadable],
]);

/** @type {import("../types.js").Refusal} */
const FORBIDDEN = { ok: false, state: "forbidden", message: "AnswerSift is no longer allowed on this site." };

/**
 * @param {any} message
 * @param {chrome.runtime.MessageSender} sender
 * @returns {Promise<unknown> | undefined}
 */
function answerTo({ type, thread, change }, { url = "", tab }) {
  const { origin } = new URL(url);
  const fromOwnPage = url.startsWith(chrome.runtime.getURL(""));
  // Asked for every thread, because a script outlives its site's permission.
  const isAllowed = async () => fromOwnPage || mayRead(tab?.id ?? -1, origin);
  if (type === "may-read") return isAllowed();
  if (type === "may-analyze") return isAllowed().then(async (may) => (may ? mayAnalyze() : FORBIDDEN));
  if (type === "analyze") return isAllowed().then((may) => (may ? analyze(thread, origin) : FORBIDDEN));
  if (type === "prefer") return saveSettings(({ view }) => ({ view: { ...view, ...change } }));
  return fromOwnPage ? OWN_PAGE_REQUESTS.get(type)?.() : undefined;
}

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  const answer = answerTo(message, sender);
  answer?.then(respond, (error) => respond({ ok: false, state: "refused", message: error.message }));
  return Boolean(answer);
});

chrome.commands.onCommand.addListener((name, tab) => tellTab(tab?.id, { type: "command", name }));

chrome.runtime.onInstalled.addListener(async ({ reason }) => {
  if (reason === "install") await chrome.runtime.openOptionsPage();
  await Promise.all([checkConnection(), registerAllowedSites()]);
  if (reason === "install") await runInOpenTabs(BUILT_IN_SITES);
});
chrome.runtime.onStartup.addListener(() => Promise.all([checkConnection(), registerAllowedSites()]));
chrome.alarms.onAlarm.addListener(checkConnection);
onSettingsChange(checkConnection);

// Handled here because the browser's permission prompt may close the popup that asked.
chrome.permissions.onAdded.addListener(async ({ origins = [] }) => {
  await registerAllowedSites();
  await runInOpenTabs(origins.filter((origin) => origin !== DAEMON_ACCESS));
});
chrome.permissions.onRemoved.addListener(() =>
  Promise.all([tellTabs({ type: "access-removed" }), registerAllowedSites()]),
);
