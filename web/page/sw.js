// Service worker: caches one complete version of the site and serves requests from that cache.
//
// A cache key is a file's name and hash. A new worker downloads only the missing keys and activates only when
// it has all of them, so an update is atomic and an unchanged file is never downloaded again.
// Each asset also has a decompressed copy, which is optional: without it, the page decompresses the asset.

/* global SITE_FILES */

import { getDecompressedCopyName } from "./runtime/decompressed-copy.js";
import { decompressXz } from "./runtime/xz.js";

/** @type {Record<string, string>} SHA-256 by file name; for index.html, its version stamp. Set by the builder. */
// @ts-expect-error: defined when this file is bundled.
const fileHashes = SITE_FILES;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

// The name includes `scope` so that copies of the game at other paths on this origin use separate caches.
const CACHE_NAME = `melon-drop:${scope}`;

const assetNames = Object.keys(fileHashes).filter((fileName) => fileName.endsWith(".bin"));
const LAZY_ASSET_PATTERN = /^[^/]+\.lazy\.bin$/;

/** @param {string} url */
const getFileName = (url) => url.split(/[?#]/, 1)[0].slice(scope.length) || "index.html";

/** @param {string} fileName */
const getCacheKey = (fileName) => `${scope}${fileName}?${encodeURIComponent(fileHashes[fileName])}`;

/**
 * Rejects if the content does not match `fileHashes[fileName]`. Some hosts inject markup into index.html, so
 * that file is verified by the version stamp at its end instead of by a hash.
 * @param {string} fileName
 * @param {RequestCache} cacheMode
 */
async function downloadFile(fileName, cacheMode) {
  const isPage = fileName === "index.html";
  const response = await fetch(scope + fileName, { integrity: isPage ? "" : fileHashes[fileName], cache: cacheMode });
  const body = await response.blob();
  if (isPage && !(await body.text()).includes(fileHashes[fileName])) {
    throw new Error(`${fileName} does not contain the expected version stamp ${fileHashes[fileName]}`);
  }
  return body;
}

/**
 * @param {Cache} cache
 * @param {string} fileName
 */
async function cacheFile(cache, fileName) {
  // Try the HTTP cache first, because the page has just downloaded most of these files.
  const body = await downloadFile(fileName, "force-cache").catch(() => downloadFile(fileName, "reload"));
  // Create a new Response: hosts often redirect index.html, and a navigation rejects a redirected response.
  await cache.put(getCacheKey(fileName), new Response(body));
}

/** @param {string} assetName */
const getDecompressedCopyKey = (assetName) => scope + getDecompressedCopyName(assetName);

/** @param {string} assetName */
async function cacheDecompressedCopy(assetName) {
  try {
    const cache = await caches.open(CACHE_NAME);
    const body = (await cache.match(getCacheKey(assetName)))?.body;
    if (body) await cache.put(getDecompressedCopyKey(assetName), new Response(await decompressXz(body)));
  } catch {
    // Storage is full or the cached asset is corrupt. The page's next request for the asset retries.
  }
}

/** Caches every file on the first install, and later any file that has changed or that the browser has evicted. */
async function cacheMissingFiles() {
  const cache = await caches.open(CACHE_NAME);
  const cachedKeys = new Set((await cache.keys()).map((request) => request.url));
  const missingFileNames = Object.keys(fileHashes).filter((fileName) => !cachedKeys.has(getCacheKey(fileName)));
  await Promise.all(missingFileNames.map((fileName) => cacheFile(cache, fileName)));
  const missingCopyNames = assetNames.filter((assetName) => !cachedKeys.has(getDecompressedCopyKey(assetName)));
  await Promise.all(missingCopyNames.map(cacheDecompressedCopy));
}

/** @param {(fileName: string) => boolean} isDeletable Selects among the files of other versions. */
async function deleteStaleFiles(isDeletable) {
  const cache = await caches.open(CACHE_NAME);
  const currentKeys = new Set([...Object.keys(fileHashes).map(getCacheKey), ...assetNames.map(getDecompressedCopyKey)]);
  const staleRequests = (await cache.keys()).filter(({ url }) => !currentKeys.has(url) && isDeletable(getFileName(url)));
  await Promise.all(staleRequests.map((request) => cache.delete(request)));
}

/**
 * Deletes the lazy assets of earlier versions, unless a page other than `newClientId` is open and may request them.
 * @param {string} newClientId The client that a navigation is creating.
 */
async function deleteUnusedLazyAssets(newClientId) {
  await worker.clients.get(newClientId); // Resolves when the new page has replaced the previous one in its tab.
  const hasOtherClients = (await worker.clients.matchAll()).some(({ id }) => id !== newClientId);
  // A pending worker's files are in the same cache.
  if (hasOtherClients || worker.registration.installing || worker.registration.waiting) return;
  await deleteStaleFiles((fileName) => LAZY_ASSET_PATTERN.test(fileName));
}

/** @param {Request} request A request for a lazy asset from a page of an earlier version. */
async function fetchStaleLazyAsset(request) {
  const options = { cacheName: CACHE_NAME, ignoreSearch: true };
  return (await caches.match(request.url, options).catch(() => undefined)) ?? fetch(request);
}

/**
 * @param {FetchEvent} event
 * @param {string} fileName
 */
async function handleFetch(event, fileName) {
  const { request } = event;
  // asset-loader.js uses the "reload" cache mode only after the cached copy has failed to load.
  if (request.cache === "reload" && request.mode !== "navigate") {
    event.waitUntil(
      caches
        .open(CACHE_NAME)
        .then((cache) => cacheFile(cache, fileName))
        .catch(() => {}),
    );
    return fetch(request);
  }
  const cachedResponse = await caches.match(getCacheKey(fileName), { cacheName: CACHE_NAME }).catch(() => undefined);
  // The page requests an asset only if its decompressed copy is missing or corrupt.
  if (assetNames.includes(fileName)) event.waitUntil(cacheDecompressedCopy(fileName));
  if (!cachedResponse && request.mode === "navigate") event.waitUntil(cacheMissingFiles().catch(() => {}));
  if (request.mode === "navigate") event.waitUntil(deleteUnusedLazyAssets(event.resultingClientId).catch(() => {}));
  return cachedResponse ?? fetch(request);
}

// A running game holds its start-up assets in memory and its lazy assets stay cached, so `skipWaiting` is safe.
worker.addEventListener("install", (event) => event.waitUntil(cacheMissingFiles().then(() => worker.skipWaiting())));

worker.addEventListener("activate", (event) => {
  event.waitUntil(deleteStaleFiles((fileName) => !LAZY_ASSET_PATTERN.test(fileName)).then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const fileName = getFileName(request.url);
  if (Object.hasOwn(fileHashes, fileName)) event.respondWith(handleFetch(event, fileName));
  else if (LAZY_ASSET_PATTERN.test(fileName) && request.cache !== "reload") {
    event.respondWith(fetchStaleLazyAsset(request));
  }
});
