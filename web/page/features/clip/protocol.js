// Declares the types that cross the bridge for a clip. game/features/clip/encoder.py documents them.
// This module has no runtime code.

/** @import { FeatureHost } from "../../runtime/feature-loader.js" */
/** @import { Instrument, Note, TextContent } from "../../runtime/protocol.js" */

/** @typedef {"ready" | "ready_silent" | "unsupported" | "failed" | "context_lost" | "saved"} ClipOutcome */

/** @typedef {[fileStem: string, frameCount: number, title: TextContent, isPreviewMuted: boolean]} ClipDescription */

/** @typedef {[instruments: Record<string, Instrument>, musicNotes: Note[], effectNotes: Note[]]} Soundtrack */

/**
 * @typedef {object} ClipCommands The commands from Python.
 * @property {(description: ClipDescription, frameRate: number) => void} startEncoding
 * @property {() => void} discardClip
 * @property {(message: TextContent, link: string) => void} shareClip
 * @property {() => void} saveClip
 */

/**
 * The requests to Python. The reply is undefined if Python has crashed. The reply to `clip-frame` is the score of the
 * frame that is now on the game's canvas, or null if the frame needs another request.
 * @typedef {{
 *   (name: "clip-frame", widthPixels: number): TextContent | null | undefined,
 *   (name: "clip-notes"): Soundtrack | undefined,
 *   (name: "clip-outcome", outcome: ClipOutcome, canShare: boolean): void,
 * }} SendClipRequest
 */

/** @typedef {Omit<FeatureHost, "sendRequest"> & {sendRequest: SendClipRequest}} ClipHost */

export {};
