// The popup's part about the current tab: its switch, what was found there, and the ways to allow it.

import { isReading, loadSettings, switchSite } from "../shared/settings.js";
import { ALL_SITES, runThisTime } from "../shared/sites.js";
import { attempt, byId, counted, keepRefreshing } from "../shared/ui/dom.js";

/** @typedef {import("../types.js").PageStatus} PageStatus */

const REFRESH_MS = 700;

export async function showSite() {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  if (tab?.id === undefined || !tab.url?.startsWith("http")) return;
  const tabId = tab.id;
  const { protocol, hostname: host, origin } = new URL(tab.url);
  /** @type {HTMLInputElement} */
  const toggle = byId("site-enabled");

  async function refresh() {
    const [settings, allowed, status] = await Promise.all([
      loadSettings(),
      chrome.permissions.contains({ origins: [`${protocol}//${host}/*`] }),
      // No receiver means that our script is not in the page.
      chrome.tabs.sendMessage(tabId, { type: "page-status" }).catch(() => undefined),
    ]);
    const enabled = !settings.disabledSites.includes(host);
    toggle.checked = enabled;
    toggle.hidden = toggle.disabled = enabled && !allowed && !status;
    const whyIdle = !enabled ? "Switched off on this site" : "Every feature is switched off";
    byId("page-status").textContent = isReading(settings, host) ? summarise(status, allowed) : whyIdle;
    byId("offers").hidden = !enabled || (allowed && Boolean(status));
    byId("this-time").hidden = Boolean(status);
    byId("always").hidden = byId("all-sites").hidden = allowed;
    byId("site").hidden = false;
  }

  /** @param {() => Promise<unknown>} action */
  const thenRefresh = (action) => () => attempt(() => action().then(refresh));
  byId("host").textContent = host;
  toggle.onchange = thenRefresh(() => switchSite(host, toggle.checked));
  byId("this-time").onclick = thenRefresh(() => runThisTime(tabId, origin));
  byId("always").onclick = thenRefresh(() => chrome.permissions.request({ origins: [`*://${host}/*`] }));
  byId("all-sites").onclick = thenRefresh(() => chrome.permissions.request({ origins: ALL_SITES }));
  await keepRefreshing(refresh, REFRESH_MS);
}

/**
 * @param {PageStatus | null | undefined} status
 * @param {boolean} allowed
 */
function summarise(status, allowed) {
  if (!status) return allowed ? "Not started in this tab yet" : "Is this a forum? Let AnswerSift read it:";
  if (!status.reader) return "No thread found on this page";
  // The connection's own problems are already shown above.
  const connected = byId("connection").dataset.state === "connected";
  if (status.problem) return connected ? status.problem : "Thread found; waiting for AnswerSift";
  return `${counted(status.posts, "post")} read${status.hidden ? `, ${status.hidden} folded as spam` : ""}`;
}
