// The choices that the reader makes in the overlay itself, which last from one thread to the next.

/** @typedef {{answersOnly: boolean, barShrunk: boolean, summaryShrunk: boolean}} Preferences */

/** @type {Preferences} */
export const DEFAULT_PREFERENCES = { answersOnly: false, barShrunk: false, summaryShrunk: false };

/** @typedef {{load: () => Preferences, save: (change: Partial<Preferences>) => void}} PreferenceStore */

const KEY = "answersift-overlay-1";

/** @type {PreferenceStore} For AnswerSift's own page. The extension never writes to a site's storage. */
export const pageStore = {
  load: () => {
    const chosen = localStorage.getItem(KEY)?.split(" ") ?? [];
    const entries = Object.keys(DEFAULT_PREFERENCES).map((name) => [name, chosen.includes(name)]);
    return Object.fromEntries(entries);
  },
  save: (change) => {
    const chosen = Object.entries({ ...pageStore.load(), ...change }).filter(([, on]) => on);
    localStorage.setItem(KEY, chosen.map(([name]) => name).join(" "));
  },
};
