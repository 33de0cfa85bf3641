// Reports whether a service worker controls the page.

export function getControllingWorker() {
  try {
    return navigator.serviceWorker.controller;
  } catch {
    return null; // Service workers are unavailable over plain HTTP and in sandboxed iframes.
  }
}
