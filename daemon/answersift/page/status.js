// Follows the daemon's status, and draws what every view shows of it: state, problems and pairing requests.

import { attempt, byId, create, withCode } from "/extension/shared/ui/dom.js";
import { ApiError, call } from "./api.js";

/**
 * @typedef {object} Status
 * @property {number} revision
 * @property {string} version
 * @property {number} port
 * @property {boolean} paused
 * @property {boolean} ready
 * @property {string[]} problems
 * @property {string} home
 * @property {string} extension_path
 * @property {{id: string, name: string, code: string}[]} pending
 * @property {{id: string, name: string, paired: string}[]} browsers
 */

const RETRY_MS = 5000;
let following = new AbortController();
let shownRequests = "";

/**
 * Report the status now and on each change. A later call takes over.
 * @param {(status: Status | null) => void} onChange Null means signed out.
 * @param {() => void} onDown
 */
export async function followStatus(onChange, onDown) {
  following.abort();
  const { signal } = (following = new AbortController());
  for (let query = ""; !signal.aborted; ) {
    try {
      /** @type {Status} */
      const status = await call("GET", `/v1/status${query}`, undefined, signal);
      query = `?after=${status.revision}`;
      drawStatus(status);
      onChange(status);
      // A browser keeps only six connections to a host, so tabs in the background give theirs up.
      await visible();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (signal.aborted) return;
      drawRequests([]);
      if (error.code === "unauthorized") {
        drawState("off", "Signed out", []);
        return onChange(null);
      }
      drawState("off", "Not connected", [error.message]);
      if (error.code === "down") onDown();
      query = "";
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      await visible();
    }
  }
}

async function visible() {
  if (!document.hidden) return;
  await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}

/** @param {Status} status */
function drawStatus({ paused, ready, problems, pending }) {
  if (!ready) drawState("busy", problems.length ? "Models not loaded" : "Loading models…", problems);
  else if (paused) drawState("busy", "Paused for browsers", problems);
  else drawState("on", "Running on this computer", problems);
  drawRequests(pending);
}

/**
 * @param {"on" | "busy" | "off"} tone
 * @param {string} words
 * @param {string[]} problems
 */
function drawState(tone, words, problems) {
  byId("state").dataset.tone = tone;
  byId("state").textContent = words;
  byId("problems").replaceChildren(...problems.map(notice));
}

/** @param {string} text */
export function notice(text) {
  return create("p", { className: "notice" }, ...withCode(text));
}

/** @param {Status["pending"]} pending */
function drawRequests(pending) {
  // Drawing the same requests again would take the keyboard focus off their buttons.
  if (shownRequests === (shownRequests = JSON.stringify(pending))) return;
  const requests = pending.map(({ id, name, code }) => {
    /** @type {(method: string, words: string, className: string) => HTMLElement} */
    const answer = (method, words, className) =>
      create("button", { className, onclick: () => attempt(() => call(method, `/v1/browsers/${id}`)) }, words);
    return create(
      "div",
      { className: "request" },
      create(
        "p",
        {},
        create("b", {}, create("bdi", {}, name), " wants to pair"),
        create("small", {}, "Approve only if the extension shows the same code."),
      ),
      create("span", { className: "code" }, code),
      answer("DELETE", "Deny", ""),
      answer("PUT", "Approve", "primary"),
    );
  });
  byId("pending").replaceChildren(...requests);
}
