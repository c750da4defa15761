/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function create(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 */
export function byId(id) {
  return /** @type {Kind} */ (document.getElementById(id));
}

/**
 * Text in which whatever stands between backticks is code.
 * @param {string} text
 */
export function withCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? create("code", {}, part) : part));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Run an action, and show its failure in the page's #alert element.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  byId("alert").textContent = "";
  try {
    await action();
  } catch (error) {
    byId("alert").textContent = /** @type {Error} */ (error).message;
  }
}

/**
 * Refresh now, and again every so often for as long as the page can be seen.
 * @param {() => Promise<void>} refresh
 * @param {number} milliseconds
 */
export async function keepRefreshing(refresh, milliseconds) {
  for (;;) {
    await refresh();
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    if (document.hidden) {
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    }
  }
}
