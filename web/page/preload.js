// Starts loading the start-up assets from the page's <head>, before the body is parsed and laid out.
import { loadAsset } from "./runtime/asset-loader.js";
import { buildInfo, isBrowserSupported } from "./runtime/build-info.js";

/** @type {import("./runtime/asset-downloader.js").Preloader} */
const preloader = { loadAsset, startupAssets: {}, progress: 0 };
Object.assign(window, { preloader });

const totalByteCount = Object.values(buildInfo.parts).reduce((sum, asset) => sum + asset.size, 0);
/** @type {Record<string, number>} */
const byteCountsByRole = {};

/**
 * @param {string} role
 * @param {number} byteCount
 */
function recordProgress(role, byteCount) {
  byteCountsByRole[role] = Math.max(byteCount, byteCountsByRole[role] ?? 0); // A retry never lowers the progress.
  preloader.progress = Object.values(byteCountsByRole).reduce((sum, count) => sum + count) / totalByteCount;
  preloader.onProgress?.(preloader.progress);
}

if (isBrowserSupported) {
  for (const [role, asset] of Object.entries(buildInfo.parts)) {
    preloader.startupAssets[role] = loadAsset(asset, (byteCount) => recordProgress(role, byteCount));
    preloader.startupAssets[role].catch(() => {}); // loader.js handles the rejection.
  }
}
