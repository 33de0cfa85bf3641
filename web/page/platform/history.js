// Synchronises the URL with the game, and keeps one history entry for each dialog or replay that Back should close.
//
// When a dialog is closed without Back, its entry stays in the history and Back later skips it, because calling
// `history.go` immediately would race with a reload or a link. The exception is when the game is the tab's first
// entry, as in the installed app: there is no earlier page to skip to, so unused entries are popped immediately.
import { sendMessage } from "../runtime/bridge.js";

/** @import { HistoryTarget } from "../runtime/protocol.js" */

// Chromium silently ignores History API calls after 200 in 10 seconds. The retries outlast that interval.
const RETRY_DELAY_MS = 3000;
const MAX_RETRY_COUNT = 4;

/**
 * The current `history.state`. `depth` counts this page's entries below the current one, and `first` is true
 * if the tab has no entry from another page before them.
 * @type {{depth: number, first: boolean}}
 */
let currentEntry = history.state ?? { depth: 0, first: history.length === 1 };
let requested = { relativeUrl: "", depth: 0 };
let isUnwinding = false;
let retryTimerId = 0;

/**
 * Sets the current entry's URL and pushes entries up to `requested.depth`. Returns false if a call was ignored.
 * @param {URL} url
 */
function writeEntries(url) {
  history.replaceState(currentEntry, "", url);
  while (currentEntry.depth < requested.depth) {
    const depth = currentEntry.depth + 1;
    history.pushState({ ...currentEntry, depth }, "", url);
    if (history.state?.depth !== depth) return false;
    currentEntry = history.state;
  }
  return history.state !== null && location.href === url.href;
}

function syncHistory(retryCount = 0) {
  if (isUnwinding) return;
  clearTimeout(retryTimerId);
  const url = new URL(location.pathname + requested.relativeUrl, location.href);
  if (new URLSearchParams(location.search).has("test")) url.search += `${url.search ? "&" : ""}test`;
  let isApplied;
  try {
    isApplied = writeEntries(url);
  } catch {
    return; // A sandboxed iframe cannot change its URL. A reload there opens the last played game.
  }
  isUnwinding = isApplied && currentEntry.first && currentEntry.depth > requested.depth;
  if (isUnwinding) history.go(requested.depth - currentEntry.depth);
  // An ignored `history.go` fires no `popstate`, whose handler would cancel this timer.
  if (!isApplied || isUnwinding) retryTimerId = window.setTimeout(retrySync, RETRY_DELAY_MS, retryCount + 1);
}

/** @param {number} retryCount */
function retrySync(retryCount) {
  isUnwinding = false;
  if (retryCount <= MAX_RETRY_COUNT) syncHistory(retryCount);
}

/** @param {HistoryTarget} target */
export function setHistory([relativeUrl, depth]) {
  requested = { relativeUrl, depth };
  syncHistory();
}

function handleNavigation() {
  const [previousEntry, isUserInitiated] = [currentEntry, !isUnwinding];
  isUnwinding = false;
  currentEntry = history.state ?? { ...currentEntry, depth: currentEntry.depth + 1 };
  const isLeavingSite = isUserInitiated && currentEntry.depth < previousEntry.depth && !requested.depth;
  if (!history.state) {
    sendMessage("address", location.href); // A link created this entry.
  } else if (isUserInitiated && currentEntry.depth < previousEntry.depth && !isLeavingSite) {
    sendMessage("action", "back");
  }
  syncHistory();
  if (isLeavingSite) history.back();
}

export function addHistoryListeners() {
  addEventListener("popstate", handleNavigation);
  addEventListener("hashchange", () => history.state || handleNavigation());
  // A page restored from the back/forward cache may resume at any of its entries.
  addEventListener("pageshow", () => (currentEntry = history.state ?? currentEntry));
}
