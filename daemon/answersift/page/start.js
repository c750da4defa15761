// The first-run view: how to load and pair the extension, beside a demo thread.

/** @import { Status } from "./status.js" */

import { attempt, byId } from "/extension/shared/ui/dom.js";
import { analyze, call, split } from "./api.js";
import { copy } from "./copy.js";
import { DEMO_TEXT } from "./demo-thread.js";
import { ThreadView } from "./thread/view.js";

const demo = new ThreadView(byId("demo-thread"), byId("demo-bar"));
/** @type {HTMLInputElement} */
const firefox = byId("firefox");

export async function openStart() {
  if (firefox.checked) void attempt(showFirefoxCopy);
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

async function showFirefoxCopy() {
  byId("firefox-path").textContent = (await call("POST", "/v1/firefox-copy")).path;
}

for (const [button, path] of [
  [byId("copy-path"), byId("extension-path")],
  [byId("copy-firefox-path"), byId("firefox-path")],
]) {
  button.onclick = () => attempt(() => copy(button, path.textContent ?? ""));
}
firefox.onchange = () => attempt(showFirefoxCopy);
if (navigator.userAgent.includes("Firefox")) firefox.checked = true;
