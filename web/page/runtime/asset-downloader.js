// The main script's interface to the asset loader, which preload.js has already started.

import { buildInfo } from "./build-info.js";

/**
 * @typedef {object} Preloader
 * @property {typeof import("./asset-loader.js").loadAsset} loadAsset
 * @property {Record<string, Promise<ArrayBuffer>>} startupAssets The decompressed bytes of `buildInfo.parts`, by role.
 * @property {number} progress The fraction of their compressed bytes received, from 0 to 1.
 * @property {(fraction: number) => void} [onProgress]
 */

/** @returns {Preloader} */
const getPreloader = () => Reflect.get(window, "preloader");

/**
 * Returns a promise of each start-up asset by role. Call it once: the preloader then releases its references.
 * @param {(fraction: number) => void} onProgress Receives the fraction of bytes downloaded, from 0 to 1.
 */
export function observeStartupAssets(onProgress) {
  const preloader = getPreloader();
  const { startupAssets, progress } = preloader;
  Object.assign(preloader, { startupAssets: {}, onProgress });
  onProgress(progress);
  return startupAssets;
}

/**
 * Resolves to the decompressed bytes of `buildInfo.lazyParts[role]`. Rejects with a DownloadError if the asset is
 * missing, corrupt or stalled. Each call loads the asset again.
 * @param {string} role
 */
export function loadLazyAsset(role) {
  return getPreloader().loadAsset(buildInfo.lazyParts[role]);
}
