// Sends messages to Python for buttons, checkboxes, form fields and dialogs.
// The listeners are delegated, so that they also serve the markup that a feature adds later.
import { sendMessage } from "../runtime/bridge.js";
import { queryAll, getElement, getInput, findClosest } from "../dom/query.js";
import { getDistanceToElement } from "./controls.js";

/** @import { DynamicActionName } from "../runtime/protocol.js" */
/** @typedef {{control: HTMLElement, touch: Touch, timeStamp: number}} Tap */

const MAX_SLIDE_PIXELS = 28;
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 12;
const WIDE_DOUBLE_TAP_PIXELS = 48;

/**
 * Sends `action` with the control's `data-detail`, if it has one, followed by `values`.
 * @param {string | undefined} action
 * @param {HTMLElement} control
 * @param {(string | boolean)[]} values
 */
function sendAction(action, { dataset: { detail } }, ...values) {
  const actionName = /** @type {DynamicActionName} */ (action);
  sendMessage("action", actionName, ...(detail === undefined ? [] : [detail]), ...values);
}

/**
 * Returns whether `tap` is the second tap of a double tap, on a control that `lastTap` must have revealed.
 * @param {Tap} tap
 * @param {Tap | undefined} lastTap
 */
function isDoubleTapOnNewControl({ control, touch, timeStamp }, lastTap) {
  if (!lastTap || lastTap.control === control || timeStamp - lastTap.timeStamp >= DOUBLE_TAP_MS) return false;
  // A press in #controls cannot be undone, so the radius is wider where that row has replaced the tapped button.
  const isRevealedRow = !lastTap.control.offsetParent && control.closest("#controls");
  const distance = Math.hypot(touch.clientX - lastTap.touch.clientX, touch.clientY - lastTap.touch.clientY);
  return distance < (isRevealedRow ? WIDE_DOUBLE_TAP_PIXELS : DOUBLE_TAP_PIXELS);
}

/** Synthesises clicks from touches, because browsers fire no click for a second finger or for a touch that moves. */
function addTouchListeners() {
  /** @type {Map<number, {control: HTMLElement, scrollTop: unknown}>} */
  const pressesByTouchId = new Map();
  /** @type {Tap | undefined} */
  let lastTap;
  const getScrollTop = (/** @type {HTMLElement} */ control) => control.closest(".tab-panel, dialog")?.scrollTop;
  document.addEventListener(
    "touchstart",
    ({ changedTouches, timeStamp }) => {
      for (const touch of changedTouches) {
        const control = findClosest(touch, "button, label:has([type=checkbox])");
        if (control && !isDoubleTapOnNewControl({ control, touch, timeStamp }, lastTap)) {
          pressesByTouchId.set(touch.identifier, { control, scrollTop: getScrollTop(control) });
        } else {
          pressesByTouchId.delete(touch.identifier);
        }
      }
    },
    { passive: true },
  );
  document.addEventListener(
    "touchend",
    (event) => {
      for (const touch of event.changedTouches) {
        const control = findClosest(touch, "button, label:has([type=checkbox])");
        if (!control) continue;
        if (event.cancelable) event.preventDefault(); // Suppresses the native click and double-tap zoom.
        const press = pressesByTouchId.get(touch.identifier);
        pressesByTouchId.delete(touch.identifier);
        const isPressValid = press && press.scrollTop === getScrollTop(control) && control.offsetParent;
        if (isPressValid && !control.dataset.arrow && getDistanceToElement(touch, control) <= MAX_SLIDE_PIXELS) {
          lastTap = { control, touch, timeStamp: event.timeStamp };
          control.click();
        }
      }
    },
    { passive: false },
  );
}

/**
 * Returns the dialog's close button if `event` is on that dialog's backdrop.
 * @param {MouseEvent} event
 */
function findBackdropCloseButton(event) {
  const { target } = event;
  const isOnBackdrop = target instanceof HTMLDialogElement && getDistanceToElement(event, target) > 0;
  return isOnBackdrop ? queryAll(".close", target)[0] : undefined;
}

function addClickListeners() {
  /** @type {HTMLElement | undefined} */
  let backdropCloseButton;
  /** @type {HTMLElement | undefined} */
  let lastButton;
  window.addEventListener("pointerdown", (event) => (backdropCloseButton = findBackdropCloseButton(event)));
  window.addEventListener("click", (event) => {
    const button = findClosest(event, "[data-action]") ?? (backdropCloseButton && findBackdropCloseButton(event));
    // Ignore the second click of a double click if it hits a different button, which the first must have revealed.
    if (event.detail > 1 && button !== lastButton) return;
    lastButton = button;
    if (button) sendAction(button.dataset.action, button);
  });
}

function addArrowButtonListeners() {
  for (const button of queryAll("[data-arrow]")) {
    const sendArrowState = (/** @type {boolean} */ isDown) =>
      sendMessage("arrow", Number(button.dataset.arrow), isDown);
    button.onpointerdown = (event) => event.button || sendArrowState(true);
    button.onpointerup = button.onpointerleave = button.onpointercancel = () => sendArrowState(false);
    // A click with `detail` 0 comes from the keyboard or a screen reader, and has no pointer events.
    button.onclick = (event) => event.detail || [true, false].forEach(sendArrowState);
  }
}

function addFieldListeners() {
  // A text field reports each keystroke, because it fires `change` only when it loses the focus.
  // A slider with `data-live` reports each movement.
  const liveFields = "[type=text], [data-live]";
  for (const [type, selector] of Object.entries({ change: `:not(${liveFields})`, input: `:is(${liveFields})` })) {
    addEventListener(type, (event) => {
      const input = /** @type {HTMLInputElement | null} */ (findClosest(event, `[data-change]${selector}`));
      if (!input) return;
      // Text is converted to NFC here, because the Python runtime has no `unicodedata`.
      sendAction(input.dataset.change, input, input.type === "checkbox" ? input.checked : input.value.normalize());
    });
  }
  getInput("scrubber").oninput = () => sendMessage("action", "seek", getInput("scrubber").value);
  addEventListener("focusin", (event) =>
    /** @type {HTMLInputElement | null} */ (findClosest(event, "[data-submit] input"))?.select(),
  );
  addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    sendAction(form.dataset.submit, form, /** @type {HTMLInputElement} */ (queryAll("input", form)[0]).value);
  });
  getElement("import").onclick = () => Object.assign(getInput("file"), { value: "" }).click();
  getInput("file").onchange = () =>
    [...(getInput("file").files ?? [])].forEach((file) => sendMessage("file", file.size));
}

function addDialogListeners() {
  // A click on the dialog's background must not blur the focused button, so that Space still activates Resume.
  addEventListener("mousedown", (event) => {
    if (event.target instanceof HTMLDialogElement) event.preventDefault();
  });
  // Android's Back button fires `cancel`, which does not bubble. Python decides which dialog is shown next.
  const handleCancel = (/** @type {Event} */ event) => {
    if (!(event.target instanceof HTMLDialogElement)) return; // A dismissed file picker also fires it.
    event.preventDefault();
    sendMessage("action", "close");
  };
  addEventListener("cancel", handleCancel, { capture: true });
}

export function addFormControlListeners() {
  addTouchListeners();
  addClickListeners();
  addArrowButtonListeners();
  addFieldListeners();
  addDialogListeners();
}
