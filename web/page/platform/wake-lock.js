// Holds a screen wake lock while Python requests one. The browser releases the lock when the page is hidden.

let isLockRequested = false;
/** @type {WakeLockSentinel | undefined} */
let sentinel;
// Calls of `syncWakeLock` are serialised, so that a pending request cannot leak a second lock.
let pendingSync = Promise.resolve();

async function syncWakeLock() {
  try {
    if (!isLockRequested) await sentinel?.release();
    else if (!document.hidden && (!sentinel || sentinel.released)) sentinel = await navigator.wakeLock.request("screen");
  } catch {
    // The API is unavailable over plain HTTP, and rejects in most iframes and in power-saving mode.
  }
}

/** @param {boolean} isEnabled */
export function setWakeLock(isEnabled) {
  isLockRequested = isEnabled;
  pendingSync = pendingSync.then(syncWakeLock);
}

document.addEventListener("visibilitychange", () => setWakeLock(isLockRequested));
