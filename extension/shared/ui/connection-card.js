// The connection's state and its remedy, as the popup and the options page show them.

import { onSettingsChange } from "../settings.js";
import { DAEMON_ACCESS } from "../sites.js";
import { attempt, create, keepRefreshing, withCode } from "./dom.js";

/** @typedef {import("../../background/states.js").Connection} Connection */

const REFRESH_MS = 1500;

/** @param {HTMLElement} card */
export function showConnection(card) {
  let shown = "";
  let asked = 0;
  let answered = 0;

  /** @param {"connection" | "pair" | "reset"} type */
  async function ask(type) {
    const turn = ++asked;
    const answer = await chrome.runtime.sendMessage({ type });
    if (answer.ok === false) throw new Error(answer.message);
    if (turn < answered) return;
    answered = turn;
    // Redrawing an unchanged card would take the keyboard's focus and repeat it to screen readers.
    if (shown !== (shown = JSON.stringify(answer))) draw(answer);
  }

  /** @param {Connection} connection */
  function draw({ state, reason, port, title, remedy, code }) {
    Object.assign(card.dataset, { state, reason, port });
    card.replaceChildren(create("h2", {}, title));
    if (remedy) card.append(create("p", {}, ...withCode(remedy)));
    if (code) card.append(create("p", { id: "code" }, code));
    if (reason === "unpaired" || reason === "forgotten") offer("pair", "Pair", () => ask("pair"));
    if (reason === "unreadable") offer("reset", "Reset", () => ask("reset"));
    if (reason === "blocked")
      offer("allow", "Allow", () => chrome.permissions.request({ origins: [DAEMON_ACCESS] }));
  }

  /**
   * @param {string} id
   * @param {string} label
   * @param {() => unknown} action
   */
  function offer(id, label, action) {
    card.append(create("button", { id, className: "primary", onclick: () => attempt(action) }, label));
  }

  // A worker that the browser is stopping just then does not answer; the next refresh wakes it.
  const refresh = () => ask("connection").catch(() => {});
  onSettingsChange(refresh);
  void keepRefreshing(refresh, REFRESH_MS);
}
