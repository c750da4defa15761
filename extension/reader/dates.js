/** Dates as forums write them, to ISO 8601. A time without a zone stays without one. */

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
 * @param {boolean} [dayFirst] How to read a date such as 03/04/2020.
 * @returns {string | undefined} Nothing for a relative date, such as "3 days ago".
 */
export function parseDate(raw, dayFirst = false) {
  const text = raw.slice(0, 200).replace(/\s+/g, " ").trim();
  const unix = UNIX.exec(text);
  if (unix) return utc(new Date(Number(text) * (unix[1] ? 1 : 1000)));
  const iso = ISO.exec(text);
  if (iso) return utc(new Date(`${iso[1]}T${iso[2]}${iso[3].replace("UTC", "Z").replace(/(\d\d):?(\d\d)/, "$1:$2")}`));
  const parts = yearMonthDay(text, dayFirst);
  if (!parts) return undefined;
  const [year, month, day] = parts;
  const date = new Date(Date.UTC(year < 100 ? year + (year < 70 ? 2000 : 1900) : year, month - 1, day));
  if (date.getUTCMonth() !== month - 1) return undefined;
  const time = timeOfDay(text);
  const local = date.toISOString().slice(0, 10) + time;
  const zone = time && ZONE.exec(text);
  if (!zone) return local;
  const [, sign = "+", hours = "0", minutes = "00"] = zone;
  return utc(new Date(`${local}${sign}${hours.padStart(2, "0")}:${minutes}`));
}

/** @param {Date} date */
function utc(date) {
  return Number.isNaN(date.getTime()) ? undefined : `${date.toISOString().slice(0, 19)}Z`;
}

/**
 * @param {string} text
 * @param {boolean} dayFirst
 * @returns {number[] | undefined}
 */
function yearMonthDay(text, dayFirst) {
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) return yearFirst.slice(1).map(Number);
  for (const [, name, day, year] of text.matchAll(MONTH_DAY)) {
    if (monthNumber(name)) return [Number(year), monthNumber(name), Number(day)];
  }
  for (const [, day, name, year] of text.matchAll(DAY_MONTH)) {
    if (monthNumber(name)) return [Number(year), monthNumber(name), Number(day)];
  }
  const numeric = NUMERIC.exec(text);
  if (!numeric) return undefined;
  const [first, , second, year] = numeric.slice(1).map(Number);
  const startsWithDay = first > 12 || (second <= 12 && (dayFirst || numeric[2] === "."));
  return startsWithDay ? [year, second, first] : [year, first, second];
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
  return `T${String(hour).padStart(2, "0")}:${minutes}:${seconds}`;
}

/**
 * Whether a page writes the day before the month. A number over 12 settles it; failing that, a
 * thread's posts come days apart more often than months apart; failing that, the language decides.
 * @param {string[]} dates All the dates of a thread, as written.
 * @param {string} language
 */
export function writesDayFirst(dates, language) {
  const numeric = dates.map((date) => NUMERIC.exec(date)).filter((match) => match !== null);
  const firsts = new Set(numeric.map((match) => Number(match[1])));
  const seconds = new Set(numeric.map((match) => Number(match[3])));
  if (Math.max(...firsts) > 12) return true;
  if (Math.max(...seconds) > 12) return false;
  if (firsts.size !== seconds.size) return firsts.size > seconds.size;
  return !/^(en(-us)?)?$/i.test(language);
}
