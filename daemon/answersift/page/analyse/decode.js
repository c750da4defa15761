// From a file's bytes to its text.

// Browsers look at the first kilobyte, but a saved page may carry long comments and scripts above its <meta>.
const HEAD_BYTES = 2 ** 20;

/**
 * A byte order mark decides first, and then what a web page declares. The rest is UTF-8.
 * @param {File} file
 * @param {boolean} isWebPage
 */
export async function decode(file, isWebPage) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const mark = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  if (mark) return new TextDecoder(mark).decode(bytes);
  const utf8 = asUtf8(bytes);
  // Tools that save pages convert them to UTF-8 and leave the old declaration. No other encoding passes for it.
  if (utf8 !== undefined && utf8.length < bytes.length) return utf8;
  const declared = isWebPage ? declaredDecoder(bytes) : undefined;
  const text = declared?.decode(bytes) ?? utf8;
  if (text === undefined) throw new Error(`${file.name} is not UTF-8 text and names no known charset. Save it as UTF-8.`);
  return text;
}

/** @param {Uint8Array} bytes */
function asUtf8(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** @param {Uint8Array} bytes */
function declaredDecoder(bytes) {
  const head = new TextDecoder("latin1").decode(bytes.subarray(0, HEAD_BYTES));
  const meta = new DOMParser().parseFromString(head, "text/html").querySelector("meta[charset], meta[content*=charset i]");
  const label =
    meta?.getAttribute("charset") ??
    meta?.getAttribute("content")?.match(/charset\s*=\s*["']?([\w:.-]+)/i)?.[1] ??
    head.match(/^<\?xml[^>]* encoding=["']([\w:.-]+)/)?.[1];
  try {
    // A declaration that could be read as ASCII is not in UTF-16.
    return label && !/utf-16/i.test(label) ? new TextDecoder(label) : undefined;
  } catch {
    return undefined;
  }
}
