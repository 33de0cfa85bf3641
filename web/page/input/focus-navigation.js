// Moves the focus between controls and activates them, for the commands that Python sends on gamepad input.
import { queryVisibleControls } from "./controls.js";

const getFocusableControls = () => queryVisibleControls("a[href], button:enabled, input, select, .tab-panel[tabindex]");

/**
 * Records the last device that was pressed. styles/theme.css shows the focus ring for all but a pointer.
 * @param {"pointer" | "keyboard" | "gamepad"} device
 */
export function setInputDevice(device) {
  const { dataset } = document.body;
  if (dataset.inputDevice !== device) dataset.inputDevice = device;
}

/**
 * Moves the focus by `step` controls, wrapping around. A focused scroll container first scrolls to its end.
 * @param {number} step 1 for the next control, or -1 for the previous one.
 * @param {boolean} isHorizontal If true and a slider has the focus, `step` changes its value instead.
 */
export function moveFocus(step, isHorizontal) {
  const controls = getFocusableControls();
  const focusedIndex = controls.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  const control = controls[focusedIndex];
  if (control?.matches(".tab-panel")) {
    const previousScrollTop = control.scrollTop;
    control.scrollTop += (step * control.clientHeight) / 2;
    if (control.scrollTop !== previousScrollTop) return;
  }
  if (isHorizontal && control instanceof HTMLInputElement && control.type === "range") {
    control.stepUp(step);
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    return;
  }
  controls.at(focusedIndex < 0 ? Math.min(step, 0) : (focusedIndex + step) % controls.length)?.focus();
}

/** Clicks the focused control, or selects the next enabled option of a <select>. With no focus, focuses the primary button. */
export function activateFocusedControl() {
  const controls = getFocusableControls();
  const control = controls.find((candidate) => candidate === document.activeElement);
  if (control instanceof HTMLSelectElement) {
    const options = [...control.options].filter((option) => !option.disabled);
    control.value = (options.find((option) => option.index > control.selectedIndex) ?? options[0]).value;
    control.dispatchEvent(new Event("change", { bubbles: true }));
  } else if (control) control.click();
  else controls.find((candidate) => candidate.matches(".primary"))?.focus();
}
