const CONFIRMATION_MS = 1600;

/**
 * Put text on the clipboard, and have the button say so for a moment.
 * @param {HTMLElement} button
 * @param {string} text
 */
export async function copy(button, text) {
  await navigator.clipboard.writeText(text);
  const caption = (button.dataset.caption ??= button.textContent ?? "");
  button.style.minWidth = `${button.offsetWidth}px`;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = caption), CONFIRMATION_MS);
}
