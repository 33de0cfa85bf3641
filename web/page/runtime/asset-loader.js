// Loads an asset from the service worker's decompressed copy, or else downloads and decompresses it.
// Only preload.js bundles this module. The main script calls it through asset-downloader.js.

import { buildInfo } from "./build-info.js";
import { readDecompressedCopy } from "./decompressed-copy.js";
import { getControllingWorker } from "./service-worker-state.js";
import { WorkerError, decompressInWorker } from "./xz-worker-client.js";

/** @import { Asset } from "./build-info.js" */

const STALL_TIMEOUT_MS = 20_000;

let abortController = new AbortController();
let activeDownloadCount = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let stallTimerId;

class DownloadError extends Error {
  name = "DownloadError";
}

/**
 * Resolves to the decompressed bytes of `asset`. Rejects with a DownloadError if it is missing, corrupt or stalled.
 * @param {Asset} asset
 * @param {(byteCount: number) => void} onProgress Receives the compressed byte count of the current attempt.
 */
export async function loadAsset(asset, onProgress = () => {}) {
  const buffer = getControllingWorker() && (await readDecompressedCopy(asset));
  if (!buffer) return downloadAsset(asset, onProgress);
  onProgress(asset.size);
  return buffer;
}

/**
 * @param {Asset} asset
 * @param {(byteCount: number) => void} onProgress
 */
async function downloadAsset(asset, onProgress) {
  if (abortController.signal.aborted) abortController = new AbortController();
  const { signal } = abortController;
  /** @param {RequestCache} cache */
  const attemptDownload = (cache) => decompressInWorker(readChunks(asset, { signal, cache }, onProgress));
  activeDownloadCount++;
  try {
    // A corrupt copy in a cache would survive a page reload, so the retry bypasses all caches.
    return await attemptDownload("default").catch(() => attemptDownload("reload"));
  } catch (cause) {
    if (cause instanceof WorkerError) throw cause;
    throw new DownloadError(`Failed to download or decompress ${asset.name} after one retry`, { cause });
  } finally {
    if (--activeDownloadCount === 0) clearTimeout(stallTimerId);
  }
}

/** All assets share one stall timer, because on a slow connection a server may send them sequentially. */
function restartStallTimer() {
  clearTimeout(stallTimerId);
  stallTimerId = setTimeout(() => abortController.abort(), STALL_TIMEOUT_MS);
}

/**
 * Yields the compressed bytes of `asset` as they arrive.
 * @param {Asset} asset
 * @param {RequestInit} requestInit
 * @param {(byteCount: number) => void} onProgress
 */
async function* readChunks(asset, requestInit, onProgress) {
  restartStallTimer();
  const response = await (buildInfo.singleFile ? readEmbeddedAsset(asset) : fetch(asset.name, requestInit));
  if (!response.ok || !response.body) {
    throw new Error(`Request for ${asset.name} returned HTTP status ${response.status}`);
  }
  const reader = response.body.getReader();
  let receivedByteCount = 0;
  try {
    for (let result = await reader.read(); !result.done; result = await reader.read()) {
      restartStallTimer();
      receivedByteCount += result.value.length;
      onProgress(Math.min(receivedByteCount, asset.size));
      yield result.value;
    }
  } finally {
    reader.cancel().catch(() => {}); // Ends the request if the consumer has stopped early.
  }
}

/**
 * Decodes the base64 copy of `asset` that the single-file build embeds at the end of the page.
 * @param {Asset} asset
 */
async function readEmbeddedAsset(asset) {
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("readystatechange", resolve, { once: true }));
  }
  const binaryString = atob(document.getElementById(asset.name)?.textContent ?? "");
  const bytes = new Uint8Array(binaryString.length);
  for (let index = 0; index < binaryString.length; index++) bytes[index] = binaryString.charCodeAt(index);
  return new Response(bytes);
}
