// Reads the build metadata that the builder embeds in the page, and detects the required browser features.

/** @typedef {"runtime" | "image" | "game"} AssetRole */
/**
 * @typedef {object} Asset A compressed file.
 * @property {string} name
 * @property {number} size The compressed size in bytes.
 * @property {string} sha256 The hash of the decompressed bytes, in base64.
 */

/**
 * Start-up requires `parts`. `lazyParts` are loaded on demand.
 * @type {{address: string, singleFile: boolean, parts: Record<AssetRole, Asset>, lazyParts: Record<string, Asset>}}
 */
export const buildInfo = JSON.parse(document.getElementById("build")?.textContent ?? "");

/**
 * Browsers added `WebAssembly.Tag` after every instruction that the runtime uses, so it implies support for them.
 * `DecompressionStream` likewise identifies Safari 16.4, the oldest version that the bundle targets.
 */
export const isBrowserSupported =
  "Tag" in (window.WebAssembly ?? {}) && "DecompressionStream" in window && "HTMLDialogElement" in window;
