// The Full screen button in Settings. The browser owns this state and resets it on each load, so it is not stored.
import { getElement } from "../dom/query.js";

function toggleFullscreen() {
  const request = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  request.catch(() => {}); // Rejected without a user gesture, and some browsers do not count a gamepad button as one.
}

/** The fullscreen element enters the top layer above an open dialog, so the dialog must enter it again. */
function raiseOpenDialog() {
  const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"));
  const focusedElement = /** @type {HTMLElement | null} */ (document.activeElement);
  if (!dialog) return;
  dialog.close();
  dialog.showModal();
  focusedElement?.focus();
}

/** The button stays hidden on an iPhone, and in an iframe without the `fullscreen` permission. */
export function addFullscreenListeners() {
  const button = getElement("fullscreen");
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", toggleFullscreen);
  document.addEventListener("fullscreenchange", () => {
    button.setAttribute("aria-pressed", String(document.fullscreenElement !== null));
    if (document.fullscreenElement) raiseOpenDialog();
  });
}
