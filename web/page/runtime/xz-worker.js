// Web worker: decompresses one xz stream as its chunks arrive. xz-worker-client.js implements the page's side.
//
// Each message is a chunk, or null at the end of the input. The one reply is `{buffer}` or `{errorMessage}`.

import { decompressXz } from "./xz.js";

const compressedStream = new ReadableStream({
  start(controller) {
    self.onmessage = ({ data: chunk }) => (chunk ? controller.enqueue(chunk) : controller.close());
  },
});

decompressXz(compressedStream).then(
  (buffer) => self.postMessage({ buffer }, { transfer: [buffer] }),
  (error) => self.postMessage({ errorMessage: String(error) }),
);
