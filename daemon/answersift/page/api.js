// The page's side of the daemon's API.

/** @import { Analysis, Thread } from "/extension/types.js" */

/** @typedef {{line: number, text: string}} LeftOut A line of the pasted text that is in no post. */

const SESSION = "session";
/** What starts this installation. It is asked for early, since it is needed when the daemon is down. */
let command = "";

export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {string} code The daemon's code, or "down".
   */
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(method, path, body, signal) {
  const headers = { Authorization: `Bearer ${localStorage.getItem(SESSION) ?? ""}` };
  let response, answer;
  try {
    response = await fetch(path, { method, headers, body: JSON.stringify(body), signal });
    answer = await response.json();
  } catch {
    throw new ApiError(`AnswerSift is not running. Start it again${command && ` with \`${command}\``}.`, "down");
  }
  if (!response.ok) throw new ApiError(answer.error, answer.code);
  return answer;
}

export async function learnCommand() {
  ({ command } = await call("GET", "/v1/health"));
  return command;
}

/** @param {string} ticket From the address that opened the page. */
export async function signIn(ticket) {
  const { session } = await call("POST", "/v1/session", { ticket });
  localStorage.setItem(SESSION, session);
}

/**
 * @param {Thread} thread
 * @returns {Promise<Analysis>}
 */
export function analyze(thread) {
  return call("POST", "/v1/analyze", thread);
}

/**
 * @param {string} text
 * @returns {Promise<{threads: Thread[], left_out: LeftOut[]}>}
 */
export function split(text) {
  return call("POST", "/v1/split", { text });
}
