// Implements the DOM commands that Python sends from game/ui/dom.py.
import { sendMessage } from "../runtime/bridge.js";
import { callFeature, loadFeature } from "../runtime/feature-loader.js";
import { checkForUpdate, promptInstall, requestPersistentStorage } from "../platform/device.js";
import { queryAll, getElement, getInput } from "./query.js";
import { moveFocus, activateFocusedControl } from "../input/focus-navigation.js";
import { setHistory } from "../platform/history.js";
import { setWakeLock } from "../platform/wake-lock.js";
import { copyToClipboard, downloadBlob, shareMessage, setShareData, setSharePicture } from "../platform/share.js";
import {
  setAudioPaused,
  playNotes,
  playBar,
  setMusicEnabled,
  setVolumes,
  hideAudioPrompt,
} from "../audio/audio-context.js";
import { prerenderNotes, setInstruments } from "../audio/synth.js";
import { setColorScheme } from "./color-scheme.js";
import { setAriaLabel, localizeText, setLanguage, setText } from "./i18n.js";

/** @import { CommandHandlers, Message } from "../runtime/protocol.js" */

/** @type {Map<string, number>} */
const actionTimerIds = new Map();

/** @type {Map<Element, HTMLElement>} The element that had focus in each dialog when another dialog replaced it. */
const savedFocusByDialog = new Map();

/** @type {Map<string, Map<string, HTMLElement>>} The rows cloned from each template, by row key. */
const rowsByTemplateId = new Map();

/**
 * @param {HTMLTemplateElement} template
 * @param {string} key Replaces each "#" in the attribute values of the clone.
 * @param {number} rowIndex
 */
function insertRow(template, key, rowIndex) {
  const fragment = document.importNode(template.content, true);
  const elements = queryAll("*", fragment);
  for (const attribute of elements.flatMap((descendant) => [...descendant.attributes])) {
    attribute.value = attribute.value.split("#").join(key);
  }
  elements[0].style.setProperty("--index", String(rowIndex));
  template.before(fragment);
  return elements[0];
}

/** @type {CommandHandlers} */
export const commands = {
  setText: (id, content) => setText(getElement(id), content),
  setAriaLabel: (id, content) => setAriaLabel(getElement(id), content),
  announceText: (content) => (getElement("announcement").textContent = [content].flat().map(localizeText).join(" ")),
  setRootProperty: (name, value) => document.documentElement.style.setProperty(name, String(value)),
  setStyleProperty: (id, name, value) => getElement(id).style.setProperty(name, String(value)),
  setFieldValue: (id, value) =>
    Object.assign(getInput(id), typeof value === "boolean" ? { checked: value } : { value }),
  setFocus: (id) => id && getElement(id).focus({ preventScroll: true }),
  setLanguage: (languageSetting) => setLanguage(languageSetting).catch(() => sendMessage("action", "language-failed")),
  setColorScheme,
  setHistory,
  setInstruments,
  prerenderNotes,
  setVolumes,
  setMusicEnabled,
  playBar,
  setAudioPaused,
  hideAudioPrompt,
  playNotes,
  moveFocus,
  activateFocusedControl,

  setAttribute(id, name, value) {
    if (typeof value === "boolean") getElement(id).toggleAttribute(name, value);
    else getElement(id).setAttribute(name, value);
  },

  /** Shows one clone of the template `id` for each of `keys`. Other existing rows are hidden and kept for reuse. */
  setListItems(id, keys) {
    const template = /** @type {HTMLTemplateElement} */ (getElement(id));
    const rowsByKey = rowsByTemplateId.get(id) ?? new Map();
    rowsByTemplateId.set(id, rowsByKey);
    for (const key of keys) if (!rowsByKey.has(key)) rowsByKey.set(key, insertRow(template, key, rowsByKey.size));
    for (const [key, row] of rowsByKey) row.hidden = !keys.includes(key);
  },

  showDialog(id) {
    for (const openDialog of queryAll("dialog[open]")) {
      savedFocusByDialog.set(openDialog, /** @type {HTMLElement} */ (document.activeElement));
      /** @type {HTMLDialogElement} */ (openDialog).close();
    }
    // Move the toast into the modal dialog. Outside it, the toast would be covered and inert to screen readers.
    getElement(id || "messages").append(getElement("toast"));
    // Closing a dialog refocuses the button that opened it, where Space would reopen it, so focus the board instead.
    const isBoardActive = ["playing", "editing"].includes(String(getElement("app").dataset.screen));
    if (!id && savedFocusByDialog.size && isBoardActive) getElement("board").focus();
    if (!id) return savedFocusByDialog.clear();
    /** @type {HTMLDialogElement} */ (getElement(id)).showModal();
    // Set the focus explicitly, because a cross-origin iframe ignores `autofocus`.
    (savedFocusByDialog.get(getElement(id)) ?? queryAll("[data-first]", getElement(id))[0])?.focus();
  },

  scheduleAction(delayMs, ...action) {
    clearTimeout(actionTimerIds.get(String(action)));
    // Pass the message as timer arguments, where the browser tests read it to fire the timer early.
    /** @type {Message} */
    const message = ["action", ...action];
    actionTimerIds.set(String(action), window.setTimeout(sendMessage, delayMs, ...message));
  },

  vibrateDevice(pattern) {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
  },

  downloadFile: (fileName, text) => downloadBlob(fileName, new Blob([text], { type: "application/json" })),
  setShareData,
  setSharePicture,
  openShareSheet: shareMessage,
  copyExport: (text) =>
    copyToClipboard(text, "copied-data").then((isCopied) => sendMessage("action", "copied-data", isCopied)),
  openUrl: (url) => window.open(url, "_blank", "noopener"),
  promptInstall,
  requestPersistentStorage,
  setWakeLock,
  loadFeature,
  callFeature,
  checkForUpdate,
  reloadPage: () => location.reload(),

  readSelectedFile() {
    const reader = new FileReader();
    reader.onloadend = () => sendMessage("file-read", String(reader.result).split(";base64,")[1] ?? "");
    reader.readAsDataURL(/** @type {FileList} */ (getInput("file").files)[0]);
  },
};
