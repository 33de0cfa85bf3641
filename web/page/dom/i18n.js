// Localises text from the string catalogues. Results are inserted into the DOM as text, never as markup.
import { queryAll } from "./query.js";
import { loadLazyAsset } from "../runtime/asset-downloader.js";

/** @import { TextContent } from "../runtime/protocol.js" */

/* global LOADING_CATALOGUES */

/** @type {Record<string, Record<string, string>>} Each has only the loading screen's strings until it is downloaded. */
// @ts-expect-error: defined when this file is bundled.
const catalogues = LOADING_CATALOGUES;
/** @type {Set<string>} */
const downloadedLanguages = new Set();
/** @type {Map<HTMLElement, TextContent>} */
const textByElement = new Map();
/** @type {Map<HTMLElement, TextContent>} */
const ariaLabelByElement = new Map();
let language = "";
let requestedLanguage = "";
/** The tag that formats numbers and dates: `language`, with the script and region that the browser lists for it. */
let locale = "";

/** For browsers without `Intl.Locale.getWeekInfo`. From Unicode CLDR, where every other region starts on Monday. */
const REGIONS_BY_FIRST_WEEKDAY = {
  4: "MV",
  5: "AF BH DJ DZ EG IQ IR JO KW LY OM QA SD SY",
  6:
    "AG AS BD BR BS BT BW BZ CA CO DM DO ET GT GU HK HN ID IL IN IS JM JP KE KH KR LA MH MM MO MT MX MZ " +
    "NI NP PA PE PH PK PR PT PY SA SG SV TH TT TW UM US VE VI WS YE ZA ZW",
};

/**
 * @param {TextContent} content
 * @returns {string}
 */
export function localizeText(content) {
  if (typeof content === "string") return content;
  // Creating the first Intl formatter takes tens of milliseconds. Skipping it below 1000 keeps that cost out of
  // a new game's first frame.
  if (typeof content === "number") return content < 1000 ? String(content) : content.toLocaleString(locale);
  if (Array.isArray(content)) return content.map(localizeText).join(" · ");
  if ("key" in content) {
    const template = catalogues[language][content.key];
    if (template === undefined) {
      throw new Error(`String key "${content.key}" is missing from the "${language}" catalogue`);
    }
    return template.replace(/\{(\w+)\}/g, (_, placeholder) => localizeText(content[placeholder]));
  }
  return new Date(content.date).toLocaleDateString(locale, { dateStyle: "medium", timeZone: "UTC" });
}

/**
 * @param {HTMLElement} target
 * @param {TextContent} content
 */
export function setText(target, content) {
  textByElement.set(target, content);
  // A score keeps its text node, because replacing the node causes a style recalculation.
  if (typeof content === "number" && target.firstChild instanceof Text) target.firstChild.data = localizeText(content);
  else target.textContent = localizeText(content);
}

/**
 * @param {HTMLElement} target
 * @param {TextContent} content
 */
export function setAriaLabel(target, content) {
  ariaLabelByElement.set(target, content);
  target.setAttribute("aria-label", localizeText(content));
}

/** Creates the Intl formatter in advance, so that the frame in which the score reaches 1000 is not delayed. */
export const warmUpNumberFormatter = () => localizeText(1000);

/** @param {string} tag A BCP 47 language tag. */
const getLanguageCode = (tag) => tag.split("-")[0].toLowerCase();

/** @param {string} tag */
const isTraditionalChinese = (tag) => /^zh-(hant|tw|hk|mo)\b/i.test(tag);

/**
 * Returns the first of `tags` that has a catalogue. The "zh" catalogue is Simplified, so a Traditional tag ranks last,
 * as does the bare "zh" that browsers add after one.
 * @param {readonly string[]} tags
 */
function findSupportedTag(tags) {
  const supportedTags = tags.filter((tag) => Object.hasOwn(catalogues, getLanguageCode(tag)));
  const readsTraditional = isTraditionalChinese(tags.find((tag) => getLanguageCode(tag) === "zh") ?? "");
  const isLastResort = (/** @type {string} */ tag) => isTraditionalChinese(tag) || (readsTraditional && tag === "zh");
  return supportedTags.find((tag) => !isLastResort(tag)) ?? supportedTags.at(0);
}

/** Returns the valid tags in `navigator.languages`. Intl throws on others, such as "en-US@posix" on Linux. */
function listBrowserTags() {
  return navigator.languages.flatMap((tag) => tag.match(/^[a-z]{2,3}(-[a-z]{4}\b)?(-([a-z]{2}|\d{3})\b)?/i)?.[0] ?? []);
}

/**
 * Returns the first day of the week in the browser's locale, from 0 for Monday to 6 for Sunday. It loads Intl data, so
 * call it after the first frame.
 */
export function getFirstWeekday() {
  /** @type {Intl.Locale & {getWeekInfo?: () => {firstDay: number}, weekInfo?: {firstDay: number}}} */
  const browserLocale = new Intl.Locale(listBrowserTags()[0] ?? "en");
  const weekInfo = browserLocale.getWeekInfo?.() ?? browserLocale.weekInfo;
  if (weekInfo) return weekInfo.firstDay - 1;
  const { region = "ZZ" } = browserLocale.maximize();
  return Number(Object.entries(REGIONS_BY_FIRST_WEEKDAY).find(([, regions]) => regions.includes(region))?.[0] ?? 0);
}

/**
 * Localises each descendant of `root` that has `data-text` or `data-label`, now and after a change of language.
 * @param {ParentNode} root
 */
export function localizeMarkup(root) {
  for (const target of queryAll("[data-text]", root)) setText(target, { key: String(target.dataset.text) });
  for (const target of queryAll("[data-label]", root)) setAriaLabel(target, { key: String(target.dataset.label) });
}

/** @param {(language: string) => Record<string, string>} getStrings Returns further strings for a catalogue. */
export function addStrings(getStrings) {
  for (const [code, catalogue] of Object.entries(catalogues)) Object.assign(catalogue, getStrings(code));
}

/** @param {string} languageSetting A language code, or "auto" for the first match in `navigator.languages`. */
const resolveLanguage = (languageSetting) =>
  getLanguageCode(findSupportedTag([languageSetting]) ?? findSupportedTag(listBrowserTags()) ?? "en");

/** @param {string} code */
function applyLanguage(code) {
  if (code === language) return;
  language = code;
  locale = listBrowserTags().find((tag) => getLanguageCode(tag) === code) ?? code;
  document.documentElement.lang = code === "zh" ? "zh-Hans" : code;
  textByElement.forEach((content, target) => setText(target, content));
  ariaLabelByElement.forEach((content, target) => setAriaLabel(target, content));
}

/**
 * Selects the first language, without its download. Only the loading screen's strings are available.
 * @param {string} languageSetting
 */
export const initializeLanguage = (languageSetting) => applyLanguage(resolveLanguage(languageSetting));

/**
 * Changes the language once its catalogue is downloaded. Rejects, and keeps the current language, if that fails.
 * @param {string} languageSetting
 */
export async function setLanguage(languageSetting) {
  const code = (requestedLanguage = resolveLanguage(languageSetting));
  if (!downloadedLanguages.has(code)) {
    Object.assign(catalogues[code], await new Response(await loadLazyAsset(`strings-${code}`)).json());
    downloadedLanguages.add(code);
  }
  if (code === requestedLanguage) applyLanguage(code);
}
