// The toolbar icon: grey, with a badge and a tooltip that say why, unless connected.

/** @param {import("./states.js").Connection} connection */
export async function showInToolbar({ state, badge, title, remedy }) {
  const icon = state === "connected" ? "icon" : "icon-off";
  const color = { unpaired: "#9a5b00", incompatible: "#b42318" }[/** @type {string} */ (state)] ?? "#59636e";
  await Promise.all([
    chrome.action.setIcon({ path: { 16: `/icons/${icon}-16.png`, 32: `/icons/${icon}-32.png` } }),
    chrome.action.setBadgeText({ text: badge }),
    chrome.action.setBadgeBackgroundColor({ color }),
    chrome.action.setBadgeTextColor({ color: "#ffffff" }),
    chrome.action.setTitle({ title: `AnswerSift\n${title}\n${remedy.replaceAll("`", '"')}`.trim() }),
  ]);
}
