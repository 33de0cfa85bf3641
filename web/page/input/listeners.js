// Forwards pointer, keyboard and page lifecycle events to Python. Input is read from the DOM instead of SDL,
// because SDL reports a cancelled touch as a release.
import { queueMessage, sendMessage } from "../runtime/bridge.js";
import { getElement, findClosest } from "../dom/query.js";
import { addHistoryListeners } from "../platform/history.js";
import { getDistanceToElement, queryVisibleControls } from "./controls.js";
import { setInputDevice } from "./focus-navigation.js";
import { addFormControlListeners } from "./form-controls.js";
import { addShareListeners } from "../platform/share.js";
import { addAudioListeners } from "../audio/audio-context.js";

const CONTROL_SELECTOR = "button, input, select, a[href]";
const NEAR_CONTROL_PIXELS = 12;
const IME_KEY_CODE = 229;

/** @param {PointerEvent} event */
function getPointerRegion(event) {
  if (findClosest(event, `${CONTROL_SELECTOR}, dialog, #controls, #tools, #offer`)) return "control";
  // Only a press measures the controls, so that a move stays cheap.
  const controls = event.type === "pointerdown" ? queryVisibleControls(CONTROL_SELECTOR) : [];
  if (controls.some((control) => getDistanceToElement(event, control) <= NEAR_CONTROL_PIXELS)) return "near-control";
  return findClosest(event, "#stage") ? "stage" : "";
}

/**
 * @param {KeyboardEvent} event
 * @returns {import("../runtime/protocol.js").FocusType}
 */
function getFocusType(event) {
  const control = findClosest(event, `${CONTROL_SELECTOR}, textarea, summary`);
  if (!control?.offsetParent) return ""; // A control that was just hidden keeps the focus for one frame.
  if (control.matches("[type=range]")) return "slider";
  if (control.matches("[type=checkbox]")) return "checkbox";
  if (!control.matches("select, :read-write")) return "button";
  // Safari fires `compositionend` before the keydown that ends a composition, so only `keyCode` identifies it.
  return event.isComposing || event.keyCode === IME_KEY_CODE ? "composition" : "field";
}

function addPointerListeners() {
  if (matchMedia("(pointer: coarse)").matches) setInputDevice("pointer");
  for (const phase of /** @type {const} */ (["down", "move", "up", "cancel"])) {
    window.addEventListener(`pointer${phase}`, (event) => {
      if (phase === "move" && document.querySelector("dialog[open]")) return;
      if (phase === "down") setInputDevice("pointer");
      const { pointerId, pointerType, clientX, clientY, timeStamp } = event;
      const { left, top, width, height } = getElement("board").getBoundingClientRect();
      const isPrimary = event.button === 0 && !event.ctrlKey;
      queueMessage(
        "pointer",
        [phase, pointerId, pointerType, clientX, clientY, getPointerRegion(event), isPrimary, timeStamp],
        [left, top, width, height],
      );
    });
  }
  // Prevent a clicked button from taking the focus, so that Space still drops a fruit.
  getElement("app").addEventListener("mousedown", (event) => {
    if (findClosest(event, "input, select, textarea")) return; // A field needs the default action to work.
    event.preventDefault();
    /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    window.focus(); // In an iframe, key events would otherwise go to the parent page.
  });
  getElement("app").addEventListener("contextmenu", (event) => event.preventDefault());
}

function addKeyboardListeners() {
  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    window.addEventListener(type, (event) => {
      const isDown = type === "keydown";
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
      // Safari moves the focus with Option+Tab.
      if (isDown && (!isShortcut || event.key === "Tab")) setInputDevice("keyboard");
      if (isDown && event.altKey && event.key !== "Meta") return;
      const { key, code, repeat, shiftKey } = event;
      const hasControl = event.ctrlKey || event.metaKey;
      if (sendMessage("key", key, code, isDown, repeat, getFocusType(event), shiftKey, hasControl)) {
        event.preventDefault();
      }
    });
  }
}

export function addInputListeners() {
  addPointerListeners();
  addKeyboardListeners();
  addFormControlListeners();
  addShareListeners();
  addHistoryListeners();
  addAudioListeners();
  addEventListener("blur", () => sendMessage("blur"));
  addEventListener("focus", (event) => queueMessage("focus", event.timeStamp));
  addEventListener("storage", () => sendMessage("storage"));
  addEventListener("pageshow", () => sendMessage("storage"));
  addEventListener("pagehide", () => sendMessage("hidden"));
  document.addEventListener("visibilitychange", () => sendMessage(document.hidden ? "hidden" : "storage"));
}
