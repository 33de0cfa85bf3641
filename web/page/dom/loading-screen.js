// Shows the stored language, colour scheme and best score on the loading screen, before Python starts. Python later validates
// both records and overwrites these values.
import { handleHostCall } from "../runtime/bridge.js";
import { setColorScheme } from "./color-scheme.js";
import { getElement, queryAll } from "./query.js";
import { initializeLanguage, localizeMarkup, setLanguage, setText } from "./i18n.js";

/** @param {string} key */
function readRecord(key) {
  try {
    // Fall back to the format 1 key: on the first start after an update, Python has not migrated it yet.
    const json = handleHostCall("readText", `melon-drop-2:${key}`, "") ?? handleHostCall("readText", `melon-drop:${key}`, "");
    return JSON.parse(json ?? "") ?? {};
  } catch {
    return {};
  }
}

/** Returns the key of the best score for the current URL. Mirrors game/storage/keys.py for the simple cases only. */
function getBestKey() {
  const { mode, seed, daily } = Object.fromEntries(new URLSearchParams(location.search));
  if (daily !== undefined) return `daily:${daily}`;
  const { value, slot } = readRecord("last");
  return `best:${seed ? `${mode ?? "classic"}:${seed}` : (mode ?? value ?? slot ?? "classic")}`;
}

/** Downloads the stored language's whole catalogue, and then localises the dialogs. */
export async function loadStoredLanguage() {
  await setLanguage(String(readRecord("settings").language));
  for (const dialog of queryAll("dialog")) localizeMarkup(dialog);
}

export function renderLoadingScreen() {
  const settings = readRecord("settings");
  initializeLanguage(String(settings.language));
  localizeMarkup(getElement("app"));
  setColorScheme(String(settings.color_scheme));
  const { score } = location.hash ? { score: null } : readRecord(getBestKey());
  if (Number.isSafeInteger(score) && score > 0) setText(getElement("best"), score);
}
