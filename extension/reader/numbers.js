/** @type {Record<string, number>} */
const SCALES = { k: 1e3, m: 1e6, tsd: 1e3, тыс: 1e3, 千: 1e3, 万: 1e4, 萬: 1e4, 亿: 1e8 };

const COUNT =
  /((?<![\p{L}\d])[-−])?(\d{1,3}(?:[,.'\u00a0\u202f ]\d{3})+(?!\d)|\d+)(?:[.,](\d{1,2}))?(?:\s?((?:k|m|tsd|тыс)(?!\p{L})|[千万萬亿]))?/iu;

/**
 * The first count in a text, such as "1,234 posts", "−3", "14.8k" or "1.2 万".
 * @param {string} text
 * @returns {number | undefined}
 */
export function parseCount(text) {
  const match = COUNT.exec(text);
  if (!match) return undefined;
  const [, minus, whole, fraction = "0", unit = ""] = match;
  const count = Math.round(Number(`${whole.replace(/\D/g, "")}.${fraction}`) * (SCALES[unit.toLowerCase()] ?? 1));
  if (count > 1e15) return undefined;
  return minus && count ? -count : count;
}
