// Downloads a lazily loaded feature, and adds its files to the runtime and its markup, styles, strings and script to
// the page. web/builder/features.py writes the archive.

import { addStrings, localizeMarkup, localizeText } from "../dom/i18n.js";
import { getElement } from "../dom/query.js";
import { shareBaseUrl } from "../platform/device.js";
import { redirectLicencesLink } from "../platform/licences.js";
import { downloadBlob, openShareSheet } from "../platform/share.js";
import { loadLazyAsset } from "./asset-downloader.js";
import { sendMessage } from "./bridge.js";
import { addRuntimeFiles } from "./loader.js";
import { readTar } from "./tar.js";

/** @type {Map<string, Promise<void>>} */
const installationsByName = new Map();
/** @type {Map<string, Record<string, Function>>} The commands of each feature that has a script. */
const commandsByFeatureName = new Map();

/**
 * The page's services for a feature's script. That script is a separate bundle, in which an imported module would
 * be a second instance with its own state.
 */
const featureHost = {
  sendRequest: (/** @type {string} */ name, /** @type {unknown[]} */ ...args) =>
    sendMessage("feature-request", name, ...args),
  localizeText,
  downloadBlob,
  openShareSheet,
  shareBaseUrl,
};
/** @typedef {typeof featureHost} FeatureHost */

/**
 * Returns the result of the `createCommands` that `source` exports. The content security policy admits the script by
 * its hash.
 * @param {string} source
 */
function runFeatureScript(source) {
  const script = Object.assign(document.createElement("script"), { text: source });
  document.head.append(script);
  script.remove();
  return Reflect.get(window, "featureScript").createCommands(featureHost);
}

/**
 * Appends each top-level element of `html` to the element that its `data-parent` names, or else to the body.
 * @param {string} html
 */
function insertMarkup(html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  localizeMarkup(content);
  redirectLicencesLink(content);
  for (const element of [...content.children]) {
    const parentId = element.getAttribute("data-parent");
    (parentId ? getElement(parentId) : document.body).append(element);
  }
}

/** @param {string} name */
async function installFeature(name) {
  const files = readTar(await loadLazyAsset(`feature-${name}`));
  const readText = (/** @type {string} */ path) => new TextDecoder().decode(files.get(path));
  if (files.has("page/script.js")) commandsByFeatureName.set(name, runFeatureScript(readText("page/script.js")));
  addRuntimeFiles(new Map([...files].filter(([path]) => !path.startsWith("page/"))));
  addStrings((language) => JSON.parse(readText(`page/strings/${language}.json`)));
  const styleSheet = new CSSStyleSheet();
  styleSheet.replaceSync(readText("page/style.css"));
  document.adoptedStyleSheets.push(styleSheet);
  insertMarkup(readText("page/template.html"));
}

/**
 * Installs the feature `name` once, however often it is requested, and tells Python. Rejects if the download fails.
 * @param {string} name
 */
export async function requireFeature(name) {
  const installation = installationsByName.get(name) ?? installFeature(name);
  installationsByName.set(name, installation);
  await installation;
  sendMessage("feature", name, true);
}

/**
 * As `requireFeature`, but Python is also told of a failure.
 * @param {string} name
 */
export function loadFeature(name) {
  requireFeature(name).catch(() => {
    installationsByName.delete(name);
    sendMessage("feature", name, false);
  });
}

/**
 * @param {string} featureName
 * @param {string} commandName
 * @param {unknown[]} args
 */
export function callFeature(featureName, commandName, ...args) {
  commandsByFeatureName.get(featureName)?.[commandName](...args);
}
