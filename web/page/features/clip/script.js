// The entry point of the clip's script. It holds the current clip, and previews, shares or saves it.
import { getElement } from "../../dom/query.js";
import { selectClipFormat } from "./clip-writer.js";
import { ContextLostError, encodeClip } from "./encoding.js";

/** @import { ClipCommands, ClipHost, ClipOutcome } from "./protocol.js" */

const getVideo = () => /** @type {HTMLVideoElement} */ (getElement("clip-video"));

/**
 * @param {File} file
 * @param {boolean} isMuted
 */
function startPreview(file, isMuted) {
  const video = Object.assign(getVideo(), { src: URL.createObjectURL(file), muted: isMuted });
  if (document.hidden) return;
  video.play().catch(async (error) => {
    if (error.name !== "NotAllowedError") return;
    video.muted = true; // The autoplay policy has refused sound.
    await video.play().catch(() => {}); // The element's controls remain.
  });
}

function clearPreview() {
  const video = getVideo();
  URL.revokeObjectURL(video.src);
  video.removeAttribute("src");
  video.load(); // Releases the decoder.
}

/**
 * @param {ClipHost} host
 * @returns {ClipCommands}
 */
export function createCommands(host) {
  let abortController = new AbortController();
  /** @type {File | undefined} */
  let clipFile;

  /** @param {ClipOutcome} outcome */
  function reportOutcome(outcome) {
    host.sendRequest("clip-outcome", outcome, Boolean(clipFile && navigator.canShare?.({ files: [clipFile] })));
  }

  function discardClip() {
    abortController.abort();
    clipFile = undefined;
    clearPreview();
  }

  /** @type {ClipCommands["startEncoding"]} */
  async function startEncoding(description, frameRate) {
    discardClip();
    const { signal } = (abortController = new AbortController());
    try {
      const format = await selectClipFormat();
      const file = format && (await encodeClip(host, format, description, frameRate, signal));
      signal.throwIfAborted();
      if (!file) return reportOutcome("unsupported");
      const [, , , isPreviewMuted] = description;
      clipFile = file;
      startPreview(file, isPreviewMuted);
      reportOutcome(format.audioCodec ? "ready" : "ready_silent");
    } catch (error) {
      if (signal.aborted) return;
      console.warn(error);
      reportOutcome(error instanceof ContextLostError ? "context_lost" : "failed");
    }
  }

  function saveClip() {
    if (!clipFile) return;
    host.downloadBlob(clipFile.name, clipFile);
    reportOutcome("saved");
  }

  /** @type {ClipCommands["shareClip"]} */
  function shareClip(message, link) {
    if (!clipFile) return;
    getVideo().pause();
    host.openShareSheet({ files: [clipFile], text: `${host.localizeText(message)}\n${link}` }, saveClip);
  }

  document.addEventListener("visibilitychange", () => document.hidden && getVideo().pause());
  return { startEncoding, discardClip, shareClip, saveClip };
}
