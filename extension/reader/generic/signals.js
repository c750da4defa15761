/** What a text, an address or a class name suggests. Forums in every language name their markup in English. */

import { monthNumber } from "../dates.js";

const NUMERIC_DATE = /(?<![\d.])(?:\d\d?([-/.]) ?\d\d?\1 ?(?:19|20)?\d\d(?![\d.]\d)|(?:19|20)\d\d ?[-/.年년] ?\d\d? ?[-/.月월] ?\d|\d\d?月\d\d?日)/;
const CLOCK = /(?<![\d:])(?:[01]?\d|2[0-3])[:h][0-5]\d(?![\d.]\d)/;
const RELATIVE =
  /\b(?:seconds?|secs?|minutes?|mins?|hours?|hrs?|days?|weeks?|months?|years?|yrs?|\d+ ?(?:[smhdwy]|mo)) ago\b|^(?:vor|il y a|hace|há|acum) (?:\d+|\p{L}+) \p{L}+\.?$|^(?:\d+|un[ao]?|een|en) \p{L}+ (?:fa|geleden|sedan|siden|temu|önce|sitten|назад|atrás)$|\d ?(?:秒|分钟?|分鐘|小时|小時|時間|天|日|周|週間|个月|[ヶか]月|年)前|\d\p{L}+ 전|^\d{1,2} ?(?:[mhdwy]|mo|min|hr|yr)$|^(?:just now|yesterday|today|gestern|heute|hier|aujourd'hui|ayer|hoy|ieri|oggi|вчера|сегодня|昨天|今天|刚刚)(?:$|,? ?(?:at|um|à|в)? ?\d)/iu;
const WORD_BY_NUMBER = /(?<=\d(?:st|nd|rd|th|\.)?[ -](?:de )?)\p{L}{3,12}|(?<!\p{L})\p{L}{3,12}(?=\.?,? ['’]?\d)/gu;

const MAX_DATE_LINE = 90;

/**
 * Whether a line of text gives a date or a time, however vaguely.
 * @param {string} text
 */
export function looksLikeDate(text) {
  if (text.length > MAX_DATE_LINE) return false;
  if (!/\d/.test(text)) return text.length < 30 && RELATIVE.test(text);
  return NUMERIC_DATE.test(text) || CLOCK.test(text) || RELATIVE.test(text) || Boolean(text.match(WORD_BY_NUMBER)?.some(monthNumber));
}

/** Names of class, id or itemprop, after `words` has split them. */
export const NAMES = {
  author: /\b(?:author|autor|auteur|user ?name|nick(?:name)?|poster|pseudo|creator|member ?name|display ?name|screen ?name|user ?link|user|byline)\b|username|author/,
  username: /\b(?:user ?name|nick(?:name)?|(?:author|poster|member|display|screen) ?name|author|poster)\b/,
  date: /\b(?:date|time|timestamp|datetime|timeago|posted|created|datum|age)\b|postdate/,
  body: /\b(?:body|content|text|message|msg|markdown|prose|cooked|md|bbcode|comment|post)\b|(?:post|msg|message|comment)(?:body|text|content|msg)/,
  signature: /\b(?:sig|signatur[ea]?|sign|firma|usersig|postsig\w*|signaturecontainer)\b/,
  boilerplate: /\b(?:ads?|adv|advert\w*|sponsored|breadcrumbs?|modal|popup|popover|tooltip|dropdown menu|pagination|last ?edit\w*|edited|sr only|visually hidden)\b/,
  consent: /\b(?:cookies?|consent)\b/,
  score: /\b(?:votes?|upvotes?|score|likes?|kudos|points)\b/,
  notScore: /\b(?:reputation|rep|karma|user|author|profile|down ?votes?|dislikes?)\b/,
  role: /\b(?:user ?title|rank|role|member ?group|user ?group|post ?group|member ?title)\b/,
  accepted: /\b(?:accepted|best answer|solution|is answer)\b/,
};
