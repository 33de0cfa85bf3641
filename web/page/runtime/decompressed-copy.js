// Names and reads the decompressed copy of an asset, which sw.js writes to Cache Storage.

/** @param {string} assetName */
export const getDecompressedCopyName = (assetName) => `${assetName}.decompressed`;

/**
 * Resolves to undefined if the copy is missing, if it does not match `asset.sha256`, or if Cache Storage is blocked.
 * @param {import("./build-info.js").Asset} asset
 */
export async function readDecompressedCopy(asset) {
  try {
    const buffer = await (await caches.match(getDecompressedCopyName(asset.name)))?.arrayBuffer();
    if (!buffer) return undefined;
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", buffer));
    return btoa(String.fromCharCode(...digest)) === asset.sha256 ? buffer : undefined;
  } catch {
    return undefined;
  }
}
