// The first-run view: how to load and pair the extension, beside a demo thread.

/** @import { Status } from "./status.js" */

import { attempt, byId } from "/extension/shared/ui/dom.js";
import { analyze, split } from "./api.js";
import { copy } from "./copy.js";
import { DEMO_TEXT } from "./demo-thread.js";
import { ThreadView } from "./thread/view.js";

const demo = new ThreadView(byId("demo-thread"), byId("demo-bar"));

export async function openStart() {
  const [thread] = (await split(DEMO_TEXT)).threads;
  await demo.show(thread, await analyze(thread));
  byId("demo-note").textContent = "Made up, analysed live";
}

/** @param {Status} status */
export function drawStart({ extension_path, port, browsers, pending }) {
  const paired = browsers.length > 0;
  byId("extension-path").textContent = extension_path;
  byId("start-port").textContent = String(port);
  byId("load-step").classList.toggle("done", paired || pending.length > 0);
  byId("pair-step").classList.toggle("done", paired);
  byId("pair-help").hidden = paired;
  byId("paired-help").hidden = !paired;
  const names = new Intl.ListFormat("en").format(new Set(browsers.map(({ name }) => name)));
  byId("paired-help").textContent = `Paired with ${names}. Open any question on Stack Overflow or Reddit.`;
}

byId("copy-path").onclick = () => attempt(() => copy(byId("copy-path"), byId("extension-path").textContent ?? ""));
if (navigator.userAgent.includes("Firefox")) /** @type {HTMLInputElement} */ (byId("firefox")).checked = true;
