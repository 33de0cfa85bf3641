// Stores a crash flag that survives a page reload. The page sets it, because Python may be unable to run after a crash.
// The flag is in sessionStorage, which is per tab and has its own quota, so it works when localStorage is full.
const STORAGE_KEY = "melon-drop:crashed";

export function setCrashFlag() {
  try {
    sessionStorage.setItem(STORAGE_KEY, "1");
  } catch {
    // If storage is blocked, there is no saved game that could have caused the crash.
  }
}

/** Returns whether the flag was set, and clears it. */
export function consumeCrashFlag() {
  try {
    const hasCrashed = sessionStorage.getItem(STORAGE_KEY) !== null;
    sessionStorage.removeItem(STORAGE_KEY);
    return hasCrashed;
  } catch {
    return false;
  }
}
