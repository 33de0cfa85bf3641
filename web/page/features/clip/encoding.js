// Makes one clip: pulls each frame from Python at the encoder's pace, and then adds the soundtrack.
import { getElement } from "../../dom/query.js";
import { ClipWriter } from "./clip-writer.js";
import { FrameComposer } from "./frame-composer.js";
import { yieldToEventLoop } from "./scheduler.js";
import { renderSoundtrack } from "./soundtrack.js";

/** @import { ClipDescription, ClipHost } from "./protocol.js" */

export class ContextLostError extends Error {
  name = "ContextLostError";
}

/** @param {string} url Empty if the build has no address. */
const formatAddress = (url) => url.replace(/^https?:\/\/(www\.)?|\/(index\.html)?$/g, "");

/**
 * @template Reply
 * @param {Reply | undefined} reply
 */
function requireReply(reply) {
  if (reply === undefined) throw new Error("Python sent no reply to a request for the clip");
  return reply;
}

/**
 * @param {ClipHost} host
 * @param {FrameComposer} composer
 * @param {number} timeSeconds
 * @param {AbortSignal} signal
 */
async function composeNextFrame(host, composer, timeSeconds, signal) {
  let score;
  do {
    await yieldToEventLoop(signal);
    score = requireReply(host.sendRequest("clip-frame", composer.boardWidth));
  } while (score === null);
  const gameCanvas = /** @type {HTMLCanvasElement} */ (getElement("canvas"));
  composer.composeFrame(gameCanvas, host.localizeText(score), timeSeconds);
  if (gameCanvas.getContext("webgl")?.isContextLost()) {
    throw new ContextLostError(`The WebGL context was lost at ${timeSeconds} s of the clip`);
  }
}

/**
 * Resolves to the file. Once `signal` is aborted, it sends Python no request, and rejects.
 * @param {ClipHost} host
 * @param {import("./clip-writer.js").ClipFormat} format
 * @param {ClipDescription} description
 * @param {number} frameRate
 * @param {AbortSignal} signal
 */
export async function encodeClip(host, format, [fileStem, frameCount, title], frameRate, signal) {
  const composer = new FrameComposer();
  const writer = new ClipWriter(format, composer.canvas, frameCount, frameRate);
  try {
    await composer.drawStaticLayer({
      name: "Melon Drop",
      title: host.localizeText(title),
      address: formatAddress(host.shareBaseUrl),
    });
    await writer.startOutput();
    for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
      await composeNextFrame(host, composer, frameIndex / frameRate, signal);
      await writer.addFrame(frameIndex);
    }
    signal.throwIfAborted();
    if (format.audioCodec) {
      const soundtrack = requireReply(host.sendRequest("clip-notes"));
      await writer.addAudio(await renderSoundtrack(soundtrack, frameCount / frameRate, signal));
    }
    const file = await writer.finalizeFile(fileStem);
    signal.throwIfAborted();
    return file;
  } finally {
    composer.releaseCanvases();
    await writer.releaseEncoders();
  }
}
