// Signs in, and switches between the three views.

/** @import { Status } from "./status.js" */

import { attempt, byId } from "/extension/shared/ui/dom.js";
import { openAnalyse } from "./analyse/index.js";
import { learnCommand, signIn } from "./api.js";
import { drawSettings, freezeSettings, openSettings } from "./settings.js";
import { drawStart, openStart } from "./start.js";
import { followStatus } from "./status.js";

/** @type {Record<string, () => unknown>} What each view does on being opened, by its address. */
const VIEWS = { analyse: openAnalyse, start: openStart, settings: openSettings };

/** @type {Status | null | undefined} Null when signed out, undefined until the daemon has answered. */
let status;
/** Signing out shows no view, and signing in again returns to the chosen one. */
let chosen = "";
let shown = "";
let wasDown = false;

/** The daemon opens the page with a ticket in its address, and so does the window after a restart. */
async function connect() {
  const address = new URLSearchParams(location.hash.slice(1));
  const ticket = address.get("ticket");
  if (ticket) {
    history.replaceState(null, "", `/#${chosen || (address.get("view") ?? "")}`);
    await attempt(() => signIn(ticket));
  }
  // Where the daemon is down, the status says so.
  byId("command").textContent = await learnCommand().catch(() => byId("command").textContent);
  followStatus(onStatus, () => {
    // Judging again fails, which takes the results off the page.
    if (!wasDown && shown === "analyse") attempt(openAnalyse);
    wasDown = true;
    freezeSettings();
  });
}

/** @param {Status | null} latest */
function onStatus(latest) {
  status = latest;
  if (status) {
    drawStart(status);
    drawSettings(status);
  }
  if (status && shown && wasDown) attempt(VIEWS[shown]);
  wasDown = false;
  showView();
}

function showView() {
  if (status === undefined) return;
  const asked = location.hash.slice(1);
  if (Object.hasOwn(VIEWS, asked)) chosen = asked;
  else if (status) chosen ||= status.browsers.length ? "analyse" : "start";
  const view = status ? chosen : "";
  byId("signed-out").hidden = Boolean(status);
  byId("views").hidden = !status;
  for (const link of byId("views").querySelectorAll("a")) {
    const name = link.hash.slice(1);
    link.ariaCurrent = name === view ? "page" : null;
    byId(`${name}-view`).hidden = name !== view;
  }
  if (view === shown) return;
  shown = view;
  scrollTo(0, 0);
  if (view) attempt(VIEWS[view]);
}

addEventListener("hashchange", () => (location.hash.startsWith("#ticket=") ? connect() : showView()));
// Another tab has signed in.
addEventListener("storage", ({ key }) => key === "session" && connect());
connect();
