// Entry point: renders the loading screen, starts Python, and shows the error screen if either fails.
import { handleHostCall, connectPython, queueMessage, sendMessage } from "./runtime/bridge.js";
import { isBrowserSupported } from "./runtime/build-info.js";
import { getViewInfo, initializeCanvas, observeViewport } from "./dom/viewport.js";
import { loadStoredLanguage, renderLoadingScreen } from "./dom/loading-screen.js";
import { setCrashFlag, consumeCrashFlag } from "./runtime/crash-flag.js";
import { getDeviceInfo, shareBaseUrl, registerServiceWorker, pageUrl } from "./platform/device.js";
import { addFullscreenListeners } from "./platform/fullscreen.js";
import { getElement } from "./dom/query.js";
import { addGamepadListeners } from "./input/gamepad.js";
import { addInputListeners } from "./input/listeners.js";
import { requireFeature } from "./runtime/feature-loader.js";
import { startPython } from "./runtime/loader.js";
import { commands } from "./dom/commands.js";
import { getFirstWeekday, warmUpNumberFormatter, setText } from "./dom/i18n.js";

/** @param {string} messageKey */
function showErrorScreen(messageKey) {
  document.querySelector("dialog[open]")?.remove();
  setText(getElement("error-message"), { key: messageKey });
  getElement("app").dataset.screen = "error";
  getElement("retry").focus();
}

/** @param {unknown} error */
function handleFatalError(error) {
  console.error(error);
  setCrashFlag();
  showErrorScreen(error instanceof Error && error.name === "DownloadError" ? "error.download" : "error.crash");
}

/** Defines `window.melonDrop`. Its `stage` method exists only when the URL has the `test` parameter. */
function exposeTestApi() {
  const defaultState = {
    tick: 0,
    score: 0,
    best: 0,
    aimX: null,
    held: null,
    next: null,
    bowl: null,
    fruit: [],
    replayUrl: null,
  };
  const getState = () => {
    const isRunning = !["loading", "error"].includes(String(getElement("app").dataset.screen));
    return (isRunning && sendMessage("state")) || { screen: getElement("app").dataset.screen, ...defaultState };
  };
  const stagePile = (/** @type {{fruit: object[], merging?: boolean}} */ { fruit, merging = true }) => {
    const validationError = sendMessage("stage", fruit, merging);
    if (validationError) throw new RangeError(String(validationError));
  };
  const isTestMode = new URLSearchParams(location.search).has("test");
  Object.assign(window, { melonDrop: isTestMode ? { state: getState, stage: stagePile } : { state: getState } });
}

/** Does the work that would otherwise delay the first frame. */
function runDeferredSetup() {
  warmUpNumberFormatter();
  queueMessage("device", { first_weekday: getFirstWeekday() });
  queueMessage("action", "warm-up");
  registerServiceWorker();
}

async function startGame() {
  const progressBar = /** @type {HTMLProgressElement} */ (getElement("progress"));
  const pythonPromise = startPython(handleHostCall, (fraction) => (progressBar.value = fraction));
  const languagePromise = loadStoredLanguage();
  initializeCanvas(); // Creating a WebGL context is slow, so the downloads start first.
  const [python] = await Promise.all([pythonPromise, languagePromise]);
  connectPython(python, commands, handleFatalError);
  const hasCrashed = consumeCrashFlag();
  const sendStart = () => sendMessage("start", location.href, pageUrl, shareBaseUrl, getViewInfo(), hasCrashed);
  for (let featureName = sendStart(); featureName; featureName = sendStart()) await requireFeature(String(featureName));
  observeViewport(); // Must precede the first draw, because the WebGL context may already be lost.
  sendMessage("redraw");
  performance.mark("playable");
  addInputListeners();
  addGamepadListeners();
  addFullscreenListeners();
  queueMessage("device", getDeviceInfo());
  requestAnimationFrame(() => setTimeout(runDeferredSetup, 200));
}

renderLoadingScreen();
exposeTestApi();
if (isBrowserSupported) startGame().catch(handleFatalError);
else showErrorScreen("error.old_browser");
