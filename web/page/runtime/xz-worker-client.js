// Decompresses xz streams off the main thread, each in its own instance of xz-worker.js.

/* global XZ_WORKER_SOURCE */

// A blob URL needs no request, and also works in a page opened from disk.
// @ts-expect-error: defined when preload.js is bundled.
const workerUrl = URL.createObjectURL(new Blob([XZ_WORKER_SOURCE], { type: "text/javascript" }));

/** The worker failed to start, so the failure is not caused by the input. */
export class WorkerError extends Error {
  name = "WorkerError";
}

/**
 * Starts a worker immediately, so that its start-up overlaps the request that `chunks` makes.
 * @param {AsyncIterable<Uint8Array>} chunks An xz stream.
 * @returns {Promise<ArrayBuffer>}
 */
export function decompressInWorker(chunks) {
  const worker = new Worker(workerUrl);
  let isSettled = false;
  // Safari cannot transfer a stream, so each chunk is a message.
  const postChunks = async () => {
    for await (const chunk of chunks) {
      if (isSettled) return;
      worker.postMessage(chunk);
    }
    worker.postMessage(null);
  };
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.buffer ? resolve(data.buffer) : reject(new Error(data.errorMessage)));
    worker.onerror = ({ message }) => reject(new WorkerError(`The xz worker failed: ${message}`));
    postChunks().catch(reject);
  }).finally(() => {
    isSettled = true;
    worker.terminate();
  });
}
