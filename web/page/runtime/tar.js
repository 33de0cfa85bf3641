// Reads the uncompressed tar archives that the builder and pygbag write: regular files with paths of up to 100 bytes.

const BLOCK_BYTES = 512;

/**
 * @param {ArrayBuffer} archive
 * @returns {Map<string, Uint8Array<ArrayBuffer>>} Views into the archive, by path.
 */
export function readTar(archive) {
  const decoder = new TextDecoder();
  /** @type {(start: number, length: number) => string} */
  const readHeaderField = (start, length) => decoder.decode(new Uint8Array(archive, start, length)).split("\0", 1)[0];
  const files = new Map();
  for (let offset = 0, path; (path = readHeaderField(offset, 100));) {
    const fileSize = parseInt(readHeaderField(offset + 124, 12), 8);
    files.set(path, new Uint8Array(archive, offset + BLOCK_BYTES, fileSize));
    offset += BLOCK_BYTES + Math.ceil(fileSize / BLOCK_BYTES) * BLOCK_BYTES;
  }
  return files;
}
