// Reports browser capabilities to Python, and handles installation, persistent storage and the service worker.
import { handleHostCall, queueMessage, sendMessage } from "../runtime/bridge.js";
import { buildInfo } from "../runtime/build-info.js";
import { getControllingWorker } from "../runtime/service-worker-state.js";

/** @import { DeviceInfo } from "../runtime/protocol.js" */

export const isFramed = window.top !== window;
export const pageUrl = location.href.split(/[?#]/)[0];

/**
 * The base URL of shared links. An iframe's host may change its URL and the single file has no public URL, so both
 * use the builder's `--address` option.
 */
export const shareBaseUrl = buildInfo.singleFile || isFramed ? buildInfo.address : pageUrl;

/** @type {(Event & {prompt(): Promise<unknown>}) | undefined} */
let installPromptEvent;

// Registered at module load, because the event can fire before Python has started.
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installPromptEvent = /** @type {typeof installPromptEvent} */ (event);
  queueMessage("device", { can_prompt_install: true });
});

const workerAtLoad = getControllingWorker();

/** Updates the service worker, then reports to Python whether a reload would load a new version. */
export async function checkForUpdate() {
  let isUpdated = false;
  try {
    const registration = await navigator.serviceWorker.getRegistration();
    // Ignore a network failure: a new worker may already have activated since the page loaded.
    await registration?.update().catch(() => {});
    const worker = registration?.installing ?? registration?.waiting ?? registration?.active;
    while (worker && !["activated", "redundant"].includes(worker.state)) {
      await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
    }
    isUpdated = workerAtLoad !== null && registration?.active !== workerAtLoad;
  } catch {
    // Service workers are unavailable, so there is no cached version to replace.
  }
  sendMessage("action", "update-checked", isUpdated);
}

/** @returns {DeviceInfo} */
export function getDeviceInfo() {
  return {
    user_agent: navigator.userAgent,
    touch_point_count: navigator.maxTouchPoints,
    can_vibrate: typeof navigator.vibrate === "function",
    can_store: handleHostCall("readText", "", "") !== undefined,
    is_framed: isFramed && !window.frameElement, // `frameElement` is null in a cross-origin iframe.
    is_hosted: !buildInfo.singleFile,
    is_installed: matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone") === true,
    can_prompt_install: installPromptEvent !== undefined,
    standalone_url: buildInfo.address || pageUrl,
  };
}

export function promptInstall() {
  installPromptEvent?.prompt().catch(() => {});
  queueMessage("device", { can_prompt_install: false }); // `prompt()` can be called only once per event.
}

export async function requestPersistentStorage() {
  try {
    if (!(await navigator.storage.persisted())) await navigator.storage.persist();
  } catch {
    // `navigator.storage` is unavailable over plain HTTP and in some iframes.
  }
}

/** Registers sw.js, which caches the site for offline play. Call it after the game has become playable. */
export async function registerServiceWorker() {
  // Skip iframes, whose origin is often shared with other developers' games.
  if (buildInfo.singleFile || isFramed) return;
  try {
    const isFirstInstall = !navigator.serviceWorker.controller;
    await navigator.serviceWorker.register("sw.js");
    await navigator.serviceWorker.ready;
    queueMessage("device", { is_offline_ready: true });
    if (isFirstInstall) sendMessage("action", "offline-ready");
  } catch {
    // Registration fails over plain HTTP, with storage blocked, or on a network error. The next visit retries.
  }
}
