/** A post's body as plain HTML. It is written out, because a clone would load images and run custom elements. */

import { isElement, OURS } from "./dom.js";

const DROP = [
  OURS,
  "script:not([type^='math/tex']), style, template, svg, button, input, select, textarea, [role=button]:not(img, a)",
  ".signature, .message-signature, .post-signature, .sig, [data-role=memberSignature], .UserSignature",
  ".adsbygoogle, [id^=div-gpt-ad], [data-ad-slot], .advertisement",
  // The rendered copies of a formula, whose source is read instead.
  ".MathJax_Preview, .MathJax, .MathJax_Display, .MathJax_SVG, .MathJax_CHTML, .katex-html, mjx-math",
].join();

const QUOTES = [
  "blockquote, aside.quote, div.quote, td.quote, .bbCodeQuote, .bbcode_quote, .quotebox, .quotemain, .quotetitle",
  ".quotecontent, .quoteheader, .quote_container, .bbc_standard_quote, .ipsQuote, div.Quote, .UserQuote, .bbquote",
  ".forum-quote, .quoteblock, .quote-box, .zitat, .citation:is(div)",
].join();

const CODE = [
  "pre, .bbcode_code, div.code, td.code, .codecontent, .codemain, .syntaxhighlighter, .blockcode, .bbc_code",
  ".codeblock code, .codebox code",
].join();

const KEPT = new Set(
  "p div ul ol li dl dt dd h1 h2 h3 h4 h5 h6 table thead tbody tr td th b strong i em u s del sub sup code kbd math".split(" "),
);
const BLOCKS = new Set("section article aside header footer figure figcaption details summary center fieldset".split(" "));

const ADVERT_LABEL = /^\s*(advertisement|sponsored( links)?|anzeige|werbung|publicité|publicidad|реклама):?\s*$/i;

/** @type {Record<string, string>} */
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** @param {string} text */
export function escapeHtml(text) {
  return text.replace(/[&<>]/g, (character) => ENTITIES[character]);
}

/**
 * @param {Element} body
 * @param {string} url Relative links are resolved against it.
 * @param {string} [drop] Selects more to leave out.
 * @param {Set<Element | null>} [omitted] Yet more, such as the replies nested in the body.
 */
export function postHtml(body, url, drop, omitted) {
  const dropped = drop ? `${DROP},${drop}` : DROP;

  /**
   * @param {Element} parent
   * @param {boolean} inCode
   * @returns {string}
   */
  function content(parent, inCode) {
    let html = "";
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node.nodeType === Node.TEXT_NODE) {
        const text = escapeHtml(node.nodeValue ?? "");
        html += inCode ? text : text.replace(/\s*\n\s*/g, "\n");
      } else if (isElement(node) && !omitted?.has(node) && !node.matches(dropped)) {
        html += element(node, inCode);
      }
    }
    return html;
  }

  /**
   * @param {Element} node
   * @param {boolean} inCode
   * @returns {string}
   */
  function element(node, inCode) {
    const tag = node.localName;
    if (tag === "br") return inCode ? "\n" : "<br>";
    if (inCode) return content(node, true) + (tag === "div" || tag === "li" ? "\n" : "");
    if (tag === "hr") return "<hr>";
    if (tag === "img") return `<img${attribute("alt", node.getAttribute("alt"))}>`;
    // With scripts on, a <noscript> holds markup as text.
    if (tag === "noscript" || tag === "iframe") return "";
    if (tag === "script") return `$${content(node, true)}$`;
    if (tag === "a") return `<a${attribute("href", target(node, url))}>${content(node, false)}</a>`;
    if (node.matches(CODE)) return `<pre><code>${content(node, true)}</code></pre>`;
    const inner = content(node, false);
    if (node.matches(QUOTES) || isLabelledQuote(node)) return `<blockquote>${inner}</blockquote>`;
    if (tag === "div" && (!inner.trim() || ADVERT_LABEL.test(inner))) return "";
    if (KEPT.has(tag)) return `<${tag}>${inner}</${tag}>`;
    return BLOCKS.has(tag) ? `<div>${inner}</div>` : inner;
  }

  return content(body, false).trim();
}

/**
 * Older forums draw a quotation as an unmarked box: a "Quote:" label, then a table.
 * @param {Element} node
 */
function isLabelledQuote(node) {
  const label = node.firstElementChild;
  return (
    node.localName === "div" &&
    label?.nextElementSibling?.localName === "table" &&
    /^\s*(quote|zitat|citation|cita|citazione|citação|citaat|cytat|цитата)\s*:?\s*$/i.test(label.textContent ?? "")
  );
}

/**
 * @param {Element} link
 * @param {string} url
 */
function target(link, url) {
  const href = link.getAttribute("href");
  return href && (URL.parse(href, url)?.href ?? href);
}

/**
 * @param {string} name
 * @param {string | null} value
 */
function attribute(name, value) {
  return value ? ` ${name}="${value.replace(/[&<>"]/g, (character) => ENTITIES[character])}"` : "";
}
