// Selects the codecs that the browser can encode, and encodes and muxes a clip with Mediabunny.
import {
  AudioBufferSource,
  BufferTarget,
  CanvasSource,
  Mp4OutputFormat,
  Output,
  Quality,
  WebMOutputFormat,
  canEncodeAudio,
  canEncodeVideo,
} from "mediabunny";
import { FRAME_HEIGHT, FRAME_WIDTH } from "./frame-composer.js";
import { AUDIO_FORMAT } from "./soundtrack.js";

/** @typedef {{container: "mp4" | "webm", videoCodec: "avc" | "vp9" | "vp8", audioCodec?: "aac" | "opus"}} ClipFormat */

/** @type {ClipFormat[]} In order of preference. */
const CLIP_FORMATS = [
  { container: "mp4", videoCodec: "avc", audioCodec: "aac" },
  { container: "mp4", videoCodec: "avc", audioCodec: "opus" },
  { container: "webm", videoCodec: "vp9", audioCodec: "opus" },
  { container: "webm", videoCodec: "vp8", audioCodec: "opus" },
  { container: "mp4", videoCodec: "avc" },
  { container: "webm", videoCodec: "vp9" },
  { container: "webm", videoCodec: "vp8" },
];

const MAX_VIDEO_BITRATE = 5_000_000;
const TARGET_VIDEO_BYTES = 6_000_000; // A clip that would exceed this at the maximum bitrate gets a lower one.
const AUDIO_QUALITY = new Quality({ bitrate: 128_000 });
const MAX_FILE_BYTES = 8_000_000;
// A bitrate is only a target, so the video has a budget too. It grows linearly from the first frame to the last.
const [INITIAL_VIDEO_BUDGET_BYTES, VIDEO_BUDGET_GROWTH_BYTES] = [1_000_000, 6_000_000];

/** @param {ClipFormat} format */
async function isFormatSupported({ container, videoCodec, audioCodec }) {
  // The preview needs this. It must come first: WebKitGTK 2.50 crashes if an encoder query is its first media call.
  if (!document.createElement("video").canPlayType(`video/${container}`)) return false;
  const quality = new Quality({ bitrate: MAX_VIDEO_BITRATE });
  return (
    (await canEncodeVideo(videoCodec, { width: FRAME_WIDTH, height: FRAME_HEIGHT, quality })) &&
    (!audioCodec || canEncodeAudio(audioCodec, { ...AUDIO_FORMAT, quality: AUDIO_QUALITY }))
  );
}

/** Resolves to undefined if the browser can encode no video. */
export async function selectClipFormat() {
  for (const format of CLIP_FORMATS) if (await isFormatSupported(format).catch(() => false)) return format;
  return undefined;
}

export class ClipWriter {
  #container;
  #frameCount;
  #frameRate;
  #output;
  #videoSource;
  #audioSource;
  #videoByteCount = 0;

  /**
   * @param {ClipFormat} format
   * @param {HTMLCanvasElement} canvas The source of every frame.
   * @param {number} frameCount
   * @param {number} frameRate
   */
  constructor({ container, videoCodec, audioCodec }, canvas, frameCount, frameRate) {
    this.#container = container;
    this.#frameCount = frameCount;
    this.#frameRate = frameRate;
    // `fastStart` puts the index before the media data, so that playback can start during a download.
    const format = container === "mp4" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
    this.#output = new Output({ format, target: new BufferTarget() });
    const bitrate = Math.min(MAX_VIDEO_BITRATE, Math.floor((8 * TARGET_VIDEO_BYTES * frameRate) / frameCount));
    this.#videoSource = new CanvasSource(canvas, {
      codec: videoCodec,
      quality: new Quality({ bitrate }),
      onEncodedPacket: (packet) => (this.#videoByteCount += packet.byteLength),
    });
    this.#output.addVideoTrack(this.#videoSource, { frameRate });
    // Mediabunny decodes a sample to measure the AAC encoder's delay, which crashes WebKitGTK 2.50's AudioDecoder.
    // Without that class, which the page does not use, it measures with `decodeAudioData`.
    if (audioCodec === "aac") Reflect.deleteProperty(window, "AudioDecoder");
    this.#audioSource = audioCodec && new AudioBufferSource({ codec: audioCodec, quality: AUDIO_QUALITY });
    if (this.#audioSource) this.#output.addAudioTrack(this.#audioSource);
  }

  startOutput() {
    return this.#output.start();
  }

  /**
   * Encodes the canvas, and resolves when the encoder's queue has room. While the video exceeds its budget, every
   * frame but the last is dropped.
   * @param {number} frameIndex
   */
  async addFrame(frameIndex) {
    const budgetBytes = INITIAL_VIDEO_BUDGET_BYTES + (VIDEO_BUDGET_GROWTH_BYTES * frameIndex) / this.#frameCount;
    if (this.#videoByteCount > budgetBytes && frameIndex < this.#frameCount - 1) return;
    await this.#videoSource.add(frameIndex / this.#frameRate, 1 / this.#frameRate);
  }

  /** @param {AudioBuffer} buffer */
  async addAudio(buffer) {
    await this.#audioSource?.add(buffer);
  }

  /** @param {string} fileStem */
  async finalizeFile(fileStem) {
    await this.#output.finalize();
    const buffer = /** @type {ArrayBuffer} */ (this.#output.target.buffer);
    if (buffer.byteLength >= MAX_FILE_BYTES) {
      throw new RangeError(`The clip has ${buffer.byteLength} bytes, expected fewer than ${MAX_FILE_BYTES}`);
    }
    return new File([buffer], `${fileStem}.${this.#container}`, { type: `video/${this.#container}` });
  }

  /** Closes the encoders, unless `finalizeFile` has done so. */
  async releaseEncoders() {
    if (this.#output.state === "started") await this.#output.cancel();
  }
}
