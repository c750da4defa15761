// Finds out who is on the port. Every thread is preceded by a fresh proof.

import { DAEMON_ACCESS } from "../shared/sites.js";
import { loadCommand, rememberCommand } from "./command.js";
import { loadPairing } from "./pairing.js";
import { API_VERSION, call, credentialFor, newSecret } from "./protocol.js";
import { describe } from "./states.js";

/**
 * `credential` comes only with a daemon that has proved that it holds an approved pairing secret.
 * @param {import("../shared/settings.js").Settings} settings
 * @returns {Promise<{connection: import("./states.js").Connection, credential?: string}>}
 */
export async function handshake({ port, problem: settingsProblem }) {
  const [{ pairing, problem = settingsProblem }, command] = await Promise.all([loadPairing(), loadCommand()]);
  /** @type {(reason: import("./states.js").Reason, cause?: string) => {connection: ReturnType<typeof describe>}} */
  const found = (reason, cause) => ({ connection: describe(reason, { port, command }, cause) });
  if (problem) return found("unreadable", problem);

  const nonce = newSecret();
  const asked = pairing
    ? call(port, "/v1/proof", { body: { client: pairing.id, nonce } })
    : call(port, "/v1/health");
  const reply = await asked.catch(() => null);
  if (!reply)
    return found((await chrome.permissions.contains({ origins: [DAEMON_ACCESS] })) ? "down" : "blocked");
  if (reply.api === null) return found("stranger");
  if (reply.api !== API_VERSION) return found(reply.api < API_VERSION ? "oldDaemon" : "oldExtension");
  if (reply.status === 404) return found("forgotten");
  if (reply.status !== 200) return found("faulty", reply.body?.error);
  if (!pairing) return found("unpaired");

  const credential = await credentialFor(pairing, port, nonce, reply.body);
  if (!credential) return found("stranger");
  // Not awaited: a thread may be waiting.
  void rememberCommand(port, reply.body.run);
  if (reply.body.state === "pending") return { connection: { ...found("pending").connection, code: pairing.code } };
  if (reply.body.state === "paused") return found("paused");
  return { ...found("connected"), credential };
}
