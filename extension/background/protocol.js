// HTTP to the daemon, and the extension's end of answersift/server/protocol.py.

export const API_VERSION = 1;
const encoder = new TextEncoder();

/**
 * @typedef {object} Reply
 * @property {number} status
 * @property {number | null} api Null where the program that answered is not AnswerSift.
 * @property {any} body Null where it is not JSON.
 */

/**
 * A POST where there is a body, else a GET. Rejects when nothing answers in time.
 * @param {number} port
 * @param {string} path
 * @param {{body?: unknown, credential?: string, seconds?: number}} [options]
 * @returns {Promise<Reply>}
 */
export async function call(port, path, { body, credential, seconds = 10 } = {}) {
  const response = await fetch(`http://127.0.0.1:${port}${path}`, {
    method: body ? "POST" : "GET",
    body: body ? JSON.stringify(body) : undefined,
    headers: {
      "Content-Type": "application/json",
      ...(credential && { Authorization: `Bearer ${credential}` }),
    },
    cache: "no-store",
    credentials: "omit",
    // Following a redirect would let a stranger pass off another port's daemon as its own.
    redirect: "manual",
    signal: AbortSignal.timeout(seconds * 1000),
  });
  const api = Number(response.headers.get("AnswerSift-API")) || null;
  if (api === API_VERSION)
    return { status: response.status, api, body: await response.json().catch(() => null) };
  await response.body?.cancel();
  return { status: response.status, api, body: null };
}

export function newSecret() {
  return hex(crypto.getRandomValues(new Uint8Array(32)));
}

/**
 * The credential for this run of the daemon, or null where its answer to the nonce proves nothing.
 * @param {{id: string, secret: string}} pairing
 * @param {number} port The port that was dialled, so that a proof relayed from another one fails.
 * @param {string} nonce
 * @param {{run?: unknown, proof?: unknown} | null} answer
 */
export async function credentialFor({ id, secret }, port, nonce, answer) {
  if (typeof answer?.run !== "string") return null;
  if (answer.proof !== (await sign(secret, `daemon|${port}|${answer.run}|${nonce}`))) return null;
  return `${id}.${await sign(secret, `client|${port}|${answer.run}`)}`;
}

/**
 * @param {string} secret
 * @param {string} message
 */
async function sign(secret, message) {
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", encoder.encode(secret), algorithm, false, ["sign"]);
  return hex(new Uint8Array(await crypto.subtle.sign("HMAC", key, encoder.encode(message))));
}

/** @param {Uint8Array} bytes */
function hex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
