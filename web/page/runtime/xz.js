// Decompresses xz on the calling thread, for xz-worker.js and sw.js.

import { XzReadableStream } from "xz-decompress";

/**
 * Rejects if `compressedStream` is truncated or does not match its CRC-32. Concurrent calls run sequentially.
 * @param {ReadableStream<Uint8Array>} compressedStream
 */
export function decompressXz(compressedStream) {
  return new Response(new XzReadableStream(compressedStream)).arrayBuffer();
}
