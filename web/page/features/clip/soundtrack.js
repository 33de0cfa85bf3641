// Renders the notes of a clip offline. The result is independent of the page's AudioContext and volume settings.
import { createOutput, createStereoEcho, mixNotes, renderNextNote, setInstruments } from "../../audio/synth.js";
import { yieldToEventLoop } from "./scheduler.js";

/** @import { Note } from "../../runtime/protocol.js" */

export const AUDIO_FORMAT = { numberOfChannels: 2, sampleRate: 48_000 };
const [MUSIC_GAIN, EFFECTS_GAIN] = [0.7, 1]; // About -16 LUFS, near the usual loudness of online video.
const FADE_OUT_SECONDS = 0.7;
// The limiter's maximum is 0.9. A lossy codec overshoots, so this leaves more headroom.
const MASTER_GAIN = 0.9;

/**
 * @param {AudioNode} output
 * @param {Note[]} notes
 * @param {number} gain
 * @param {AbortSignal} signal
 */
async function addChannel(output, notes, gain, signal) {
  if (!notes.length) return;
  do await yieldToEventLoop(signal);
  while (renderNextNote(notes));
  const source = new AudioBufferSourceNode(output.context, { buffer: mixNotes(notes) });
  source.connect(new GainNode(output.context, { gain })).connect(output);
  source.start();
}

/**
 * @param {import("./protocol.js").Soundtrack} soundtrack
 * @param {number} durationSeconds
 * @param {AbortSignal} signal
 */
export async function renderSoundtrack([instruments, musicNotes, effectNotes], durationSeconds, signal) {
  const length = Math.round(durationSeconds * AUDIO_FORMAT.sampleRate);
  const context = new OfflineAudioContext({ ...AUDIO_FORMAT, length });
  const fader = new GainNode(context, { gain: MASTER_GAIN });
  fader.gain.setValueAtTime(MASTER_GAIN, durationSeconds - FADE_OUT_SECONDS).linearRampToValueAtTime(0, durationSeconds);
  fader.connect(context.destination);
  const limiter = createOutput(context, fader);
  setInstruments(instruments);
  await addChannel(createStereoEcho(limiter), musicNotes, MUSIC_GAIN, signal);
  await addChannel(limiter, effectNotes, EFFECTS_GAIN, signal);
  return context.startRendering();
}
