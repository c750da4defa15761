// The service worker. The browser may stop it at any time, so it only reacts to events.

import { onSettingsChange } from "../shared/settings.js";
import { BUILT_IN_SITES, DAEMON_ACCESS } from "../shared/sites.js";
import { analyze, checkConnection, pair, resetUnreadable, tellTab } from "./connection.js";
import { registerAllowedSites, runInOpenTabs } from "./site-access.js";

/** What the popup and the options page may ask for, and a script in a web page may not. */
const OWN_PAGE_REQUESTS = new Map([
  ["connection", checkConnection],
  ["pair", pair],
  ["reset", resetUnreadable],
]);

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  const fromOwnPage = sender.url?.startsWith(chrome.runtime.getURL(""));
  const ownPageRequest = fromOwnPage ? OWN_PAGE_REQUESTS.get(message.type) : undefined;
  const answer = message.type === "analyze" ? analyze(message.thread, sender.origin) : ownPageRequest?.();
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
chrome.permissions.onRemoved.addListener(registerAllowedSites);
