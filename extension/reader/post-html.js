/** A post's body as plain HTML. It is written out, because a clone would load images and run custom elements. */

import { isElement, OURS } from "./dom.js";
import { isQuote } from "./quotes.js";

/** @typedef {"text" | "code" | "quote"} Context */

const DROP = [
  OURS,
  "script:not([type^='math/tex']), style, template, svg, button, input, select, textarea, [role=button]:not(img, a, [class*=spoiler i])",
  ".signature, .message-signature, .post-signature, .sig, [data-role=memberSignature], .UserSignature",
  ".adsbygoogle, [id^=div-gpt-ad], [data-ad-slot], .advertisement",
  // Line numbers, which would be copied as part of the code.
  ".linenos, .lineno, td.gutter, .rouge-gutter, .hljs-ln-numbers, .react-syntax-highlighter-line-number",
  // The rendered copies of a formula, whose source is read instead.
  ".MathJax_Preview, .MathJax, .MathJax_Display, .MathJax_SVG, .MathJax_CHTML, .katex-html, mjx-math",
].join();

const CODE = [
  "pre, .bbcode_code, div.code, td.code, .codecontent, .codemain, .syntaxhighlighter, .blockcode, .bbc_code",
  ".codeblock code, .codebox code",
].join();

const KEPT = new Set(
  "p div ul ol li dl dt dd h1 h2 h3 h4 h5 h6 table thead tbody tr td th b strong i em u s strike del ins sub sup code kbd math".split(" "),
);
const BLOCKS = new Set("section article aside header footer figure figcaption details summary center fieldset".split(" "));

const REDIRECTOR = /^(?:link|out)\.|\/(?:away|external(?:link|redirect)?|go|leaving|link|out|redirect(?:-?to)?)(?:\.php|\/)?$/i;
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
   * @param {Context} context
   * @returns {string}
   */
  function content(parent, context) {
    let html = "";
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node.nodeType === Node.TEXT_NODE) {
        const text = escapeHtml(node.nodeValue ?? "");
        html += context === "code" ? text : text.replace(/\s*\n\s*/g, "\n");
      } else if (isElement(node) && !omitted?.has(node) && !node.matches(dropped)) {
        html += element(node, context);
      }
    }
    return html;
  }

  /**
   * @param {Element} node
   * @param {Context} context
   * @returns {string}
   */
  function element(node, context) {
    const tag = node.localName;
    if (tag === "br") return context === "code" ? "\n" : "<br>";
    if (tag === "a" && (context !== "code" || node.hasAttribute("href"))) return `<a${attribute("href", target(node, url))}>${content(node, context)}</a>`;
    if (context === "code") return content(node, context) + (tag === "div" || tag === "li" ? "\n" : "");
    if (tag === "hr") return "<hr>";
    if (tag === "img") return `<img${attribute("alt", node.getAttribute("alt"))}>`;
    // With scripts on, a <noscript> holds markup as text.
    if (tag === "noscript" || tag === "iframe") return "";
    if (tag === "script") return `$${content(node, "code")}$`;
    if (node.matches(CODE)) return `<pre><code>${content(node, "code")}</code></pre>`;
    // The parts of a quotation are named after it too.
    if (context === "quote" ? tag === "blockquote" : isQuote(node)) return `<blockquote>${content(node, "quote")}</blockquote>`;
    const inner = content(node, context);
    if (tag === "div" && (!inner.trim() || ADVERT_LABEL.test(inner))) return "";
    if (KEPT.has(tag)) return `<${tag}>${inner}</${tag}>`;
    return BLOCKS.has(tag) ? `<div>${inner}</div>` : inner;
  }

  return content(body, "text").trim();
}

/**
 * Where a link leads. Many sites pass outward links through a page of their own, which would make them look internal.
 * @param {Element} link
 * @param {string} url
 */
function target(link, url) {
  const href = link.getAttribute("href");
  const address = href ? URL.parse(href, url) : null;
  if (!address) return href;
  const onward = REDIRECTOR.test(address.host + address.pathname) && [...address.searchParams.values()].find((value) => /^https?:\/\//i.test(value));
  const site = URL.parse(url)?.host.replace(/^www\./, "");
  return onward && `.${address.host}`.endsWith(`.${site}`) ? onward : address.href;
}

/**
 * @param {string} name
 * @param {string | null} value
 */
function attribute(name, value) {
  return value ? ` ${name}="${value.replace(/[&<>"]/g, (character) => ENTITIES[character])}"` : "";
}
