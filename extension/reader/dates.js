/**
 * Finds a date among other words, in any of a dozen languages. One that can be read in only one way is given as
 * ISO 8601. One such as 03/04/2026 stays as written: the daemon settles the order of day and month.
 */

// English, German, French, Spanish, Italian, Portuguese, Dutch, Nordic, Polish, Czech, Turkish and Russian.
const MONTHS = [
  "jan(?:uary?|vier|v|eiro|uari)?|jän(?:ner)?|ene(?:ro)?|gen(?:naio)?|sty(?:cze[ńn]|cznia)?|led(?:na)?|oca(?:k)?|янв\\p{L}*",
  "feb(?:ruary?|rero|braio|ruari|r)?|f[ée]v(?:rier|r|ereiro)?|lut(?:y|ego)?|úno(?:ra)?|şub(?:at)?|фев\\p{L}*",
  "mar(?:ch|s|zo|ço|ts|t|zec|ca)?|mär(?:z)?|mrz|maart|mrt|bře(?:zna)?|мар(?:т|та)?",
  "apr(?:il|ile)?|avr(?:il)?|abr(?:il)?|kwi(?:ecień|etnia)?|dub(?:na)?|nis(?:an)?|апр\\p{L}*",
  "ma[yij]|mayo|maio|mag(?:gio)?|mei|maja|kvě(?:tna)?|mayıs|ма[йя]",
  "jun(?:e|i|io|ho)?|juin|giu(?:gno)?|cze(?:rwiec|rwca)?|června|haz(?:iran)?|июн\\p{L}*",
  "jul(?:y|i|io|ho)?|juil(?:let|l)?|lug(?:lio)?|lip(?:iec|ca)?|července|tem(?:muz)?|июл\\p{L}*",
  "aug(?:ust|ustus|usti)?|ao[uû]t?|ago(?:sto)?|sie(?:rpień|rpnia)?|srp(?:na)?|ağu(?:stos)?|авг\\p{L}*",
  "sep(?:t|tember|tembre|tiembre)?|set(?:tembre|embro)?|wrz(?:esień|eśnia)?|zář(?:í)?|eyl(?:ül)?|сен\\p{L}*",
  "o[ck]t(?:ober|obre|ubre)?|ott(?:obre)?|out(?:ubro)?|paź(?:dziernika?)?|říj(?:na)?|eki(?:m)?|окт\\p{L}*",
  "nov(?:ember|embre|iembre|embro)?|lis(?:topad[au]?)?|kas(?:ım)?|ноя\\p{L}*",
  "de[czs](?:ember|embro)?|déc(?:embre)?|dic(?:iembre|embre)?|gru(?:dzień|dnia)?|pro(?:since)?|ara(?:lık)?|дек\\p{L}*",
].map((names) => new RegExp(`^(?:${names})$`, "iu"));

const ISO = /(?<!\d)(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d)?)(?:\.\d+)? ?(Z|UTC|[+-]\d\d:?\d\d)/;
const ZONE = /\b(?:GMT|UTC)(?:([+-])(\d\d?)(?::?(\d\d))?)?/;
const UNIX = /^\d{9,10}(\d{3})?$/;
const YEAR_FIRST = /(?<!\d)((?:19|20)\d\d) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)(?!\d)/;
const NUMERIC = /(?<![\d.])(\d\d?)([-/.]) ?(\d\d?)\2 ?((?:19|20)\d\d|\d\d)(?!\d|\.\d)/;
const DAY_MONTH =
  /(?<![\d:])(\d\d?)(?:st|nd|rd|th|er|\.)?[ -]?(?:de |of )?(\p{L}{3,12})\.?,?[ -](?:de )?['’]?((?:19|20)\d\d|\d\d)(?![\d:])/giu;
const MONTH_DAY = /(?<!\p{L})(\p{L}{3,12})\.?[ -](\d\d?)(?:st|nd|rd|th)?(?: ?, ?|[ -])['’]?((?:19|20)\d\d|\d\d)(?![\d:])/giu;
const TIME = /(?<![\d:])(\d\d?)[:h](\d\d)(?::(\d\d))?(?:\.\d+)? ?(?:([ap])\.?m\b)?/i;

/**
 * @param {string} raw
 * @returns {string | undefined} Nothing for a relative date, such as "3 days ago".
 */
export function findDate(raw) {
  const text = raw.slice(0, 200).replace(/\s+/g, " ").trim();
  const unix = UNIX.exec(text);
  if (unix) return utc(new Date(Number(text) * (unix[1] ? 1 : 1000)));
  const iso = ISO.exec(text);
  if (iso) return utc(new Date(`${iso[1]}T${iso[2]}${iso[3].replace("UTC", "Z").replace(/(\d\d):?(\d\d)/, "$1:$2")}`));
  const time = timeOfDay(text);
  const zone = time && zoneOf(text);
  const parts = yearMonthDay(text);
  if (!parts) {
    const numeric = NUMERIC.exec(text);
    const numbers = [Number(numeric?.[1]), Number(numeric?.[3])];
    const mayBeDate = numeric && numbers.every((number) => number >= 1 && number <= 31) && Math.min(...numbers) <= 12;
    return mayBeDate ? `${numeric[0].replaceAll(" ", "")} ${time}${zone}`.trim() : undefined;
  }
  const [year, month, day] = parts;
  const date = new Date(Date.UTC(year < 100 ? year + (year < 70 ? 2000 : 1900) : year, month - 1, day));
  if (date.getUTCMonth() !== month - 1) return undefined;
  const local = date.toISOString().slice(0, 10) + (time && `T${time}`);
  return zone ? utc(new Date(local + zone)) : local;
}

/** @param {string | undefined} date As `findDate` gives it. */
export function hasTime(date) {
  return Boolean(date?.includes(":"));
}

/** @param {string} text */
function zoneOf(text) {
  const zone = ZONE.exec(text);
  if (!zone) return "";
  const [, sign = "+", hours = "0", minutes = "00"] = zone;
  return `${sign}${hours.padStart(2, "0")}:${minutes}`;
}

/** @param {Date} date */
function utc(date) {
  return Number.isNaN(date.getTime()) ? undefined : `${date.toISOString().slice(0, 19)}Z`;
}

/**
 * @param {string} text
 * @returns {number[] | undefined}
 */
function yearMonthDay(text) {
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) return yearFirst.slice(1).map(Number);
  for (const [, name, day, year] of text.matchAll(MONTH_DAY)) {
    if (monthNumber(name)) return [Number(year), monthNumber(name), Number(day)];
  }
  for (const [, day, name, year] of text.matchAll(DAY_MONTH)) {
    if (monthNumber(name)) return [Number(year), monthNumber(name), Number(day)];
  }
  return undefined;
}

/**
 * @param {string} name
 * @returns {number} From 1, or 0 for a word that is no month.
 */
export function monthNumber(name) {
  return MONTHS.findIndex((month) => month.test(name)) + 1;
}

/** @param {string} text */
function timeOfDay(text) {
  const time = TIME.exec(text);
  if (!time) return "";
  const [, hours, minutes, seconds = "00", half] = time;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  if (hour > 23 || Number(minutes) > 59 || Number(seconds) > 59) return "";
  return `${String(hour).padStart(2, "0")}:${minutes}:${seconds}`;
}
