// Synthesises Python's notes into audio buffers. game/audio/instruments.py documents the tuple fields.

/** @import { Instrument, Note } from "../runtime/protocol.js" */

const SAMPLE_RATE = 24_000;
const SINE_TABLE_SIZE = 4096; // Samples in one period.
const LIMITER_HEADROOM = 4;
const LIMITER_KNEE = 0.6;
const MAX_CACHED_MIXES = 24;
export const NOTE_RENDER_INTERVAL_MS = 25; // Longer than a frame, so that a frame renders at most one note.

/** @type {Record<string, Instrument>} */
let instruments = {};
/** @type {Float32Array | undefined} */
let sineTable;
/** @type {Map<string, Float32Array>} The samples of every rendered note, by instrument name and pitch. */
const noteCache = new Map();
/** @type {Map<string, AudioBuffer>} LRU cache of mixed buffers, least recently used first. */
const mixCache = new Map();

/** @param {Record<string, Instrument>} instrumentsByName */
export function setInstruments(instrumentsByName) {
  instruments = instrumentsByName;
}

/**
 * @param {Instrument} instrument
 * @param {number} frequencyHz
 */
function renderNote([durationSeconds, attackSeconds, partials, bend, bendSeconds], frequencyHz) {
  const table = (sineTable ??= new Float32Array(SINE_TABLE_SIZE).map((_, i) =>
    Math.sin((2 * Math.PI * i) / SINE_TABLE_SIZE),
  ));
  const samples = new Float32Array(durationSeconds * SAMPLE_RATE);
  const bendDecay = Math.exp(-1 / (bendSeconds * SAMPLE_RATE));
  for (const [ratio, gain, decaySeconds, roughness] of partials) {
    if (frequencyHz * ratio > 0.45 * SAMPLE_RATE) continue; // Near or above Nyquist, the partial would alias.
    const phaseStep = (frequencyHz * ratio * SINE_TABLE_SIZE) / SAMPLE_RATE;
    const decay = Math.exp(-1 / (decaySeconds * SAMPLE_RATE));
    for (
      let i = 0, phase = 0, level = gain, currentBend = bend, noiseState = 1;
      i < samples.length && level > 1e-4;
      i++
    ) {
      samples[i] += level * table[phase & (SINE_TABLE_SIZE - 1)];
      noiseState = (Math.imul(noiseState, 1664525) + 1013904223) | 0;
      phase += phaseStep * (1 + currentBend + (roughness * noiseState) / 2 ** 31);
      level *= decay;
      currentBend *= bendDecay;
    }
  }
  // Fade in and out, because a discontinuity at either end is audible as a click.
  for (let i = 0, fadeLength = attackSeconds * SAMPLE_RATE; i < fadeLength; i++) samples[i] *= i / fadeLength;
  for (let i = 0, fadeLength = samples.length / 3; i < fadeLength; i++) {
    samples[samples.length - 1 - i] *= i / fadeLength;
  }
  return samples;
}

/**
 * @param {Float32Array} mix
 * @param {Float32Array} samples
 * @param {number} startIndex
 * @param {number} gain
 */
function addSamples(mix, samples, startIndex, gain) {
  for (let i = 0; i < samples.length; i++) mix[startIndex + i] += gain * samples[i];
}

/** @param {Note} note */
function getNoteSamples([instrumentName, pitch]) {
  const samples =
    noteCache.get(instrumentName + pitch) ?? renderNote(instruments[instrumentName], 440 * 2 ** ((pitch - 69) / 12));
  noteCache.set(instrumentName + pitch, samples);
  return samples;
}

/**
 * Renders the first of `notes` that is not in `noteCache`, and returns whether there was one.
 * @param {Note[]} notes
 */
export function renderNextNote(notes) {
  const note = notes.find(([instrumentName, pitch]) => !noteCache.has(instrumentName + pitch));
  if (note) getNoteSamples(note);
  return note !== undefined;
}

/**
 * Mixes `notes` into one buffer. One source node per note would cost several times as much main-thread time.
 * @param {Note[]} notes
 */
export function mixNotes(notes) {
  const renderedNotes = notes.map((note) => {
    const [, , offsetSeconds, gain] = note;
    return { samples: getNoteSamples(note), startIndex: Math.round(offsetSeconds * SAMPLE_RATE), gain };
  });
  const length = Math.max(...renderedNotes.map(({ samples, startIndex }) => startIndex + samples.length));
  const buffer = new AudioBuffer({ length, sampleRate: SAMPLE_RATE });
  const mix = buffer.getChannelData(0);
  for (const { samples, startIndex, gain } of renderedNotes) addSamples(mix, samples, startIndex, gain);
  return buffer;
}

/** @param {Note[]} notes */
function getMixedBuffer(notes) {
  const cacheKey = String(notes);
  const buffer = mixCache.get(cacheKey) ?? mixNotes(notes);
  mixCache.delete(cacheKey);
  mixCache.set(cacheKey, buffer);
  if (mixCache.size > MAX_CACHED_MIXES) mixCache.delete([...mixCache.keys()][0]);
  return buffer;
}

/**
 * Caches the mix of `notes`, rendering one note every `NOTE_RENDER_INTERVAL_MS`. It needs no `AudioContext`.
 * @param {Note[]} notes
 */
export function prerenderNotes(notes) {
  setTimeout(() => (renderNextNote(notes) ? prerenderNotes(notes) : getMixedBuffer(notes)), NOTE_RENDER_INTERVAL_MS);
}

/**
 * @param {AudioNode} output
 * @param {Note[]} notes
 * @param {number} startTime In seconds, on the `AudioContext.currentTime` clock.
 */
export function scheduleNotes(output, notes, startTime = 0) {
  const source = new AudioBufferSourceNode(output.context, { buffer: getMixedBuffer(notes) });
  source.connect(output);
  source.start(startTime);
}

/**
 * Returns a node that feeds `destination` through a soft limiter. The limiter is linear below
 * `LIMITER_KNEE`, so it affects only many simultaneous notes.
 * @param {BaseAudioContext} context
 * @param {AudioNode} destination
 */
export function createOutput(context, destination = context.destination) {
  const curve = new Float32Array(513).map((_, i) => {
    const level = LIMITER_HEADROOM * Math.abs(i / 256 - 1);
    return (
      Math.sign(i - 256) * (level < LIMITER_KNEE ? level : LIMITER_KNEE + 0.3 * Math.tanh((level - LIMITER_KNEE) / 0.3))
    );
  });
  const output = new GainNode(context, { gain: 1 / LIMITER_HEADROOM });
  output.connect(new WaveShaperNode(context, { curve })).connect(destination);
  return output;
}

/**
 * Returns a node that feeds `output` and adds a quiet echo to each stereo channel, which widens the stereo image.
 * @param {AudioNode} output
 */
export function createStereoEcho(output) {
  const { context } = output;
  const input = new GainNode(context);
  const merger = new ChannelMergerNode(context, { numberOfInputs: 2 });
  [0.13, 0.19].forEach((delayTime, channelIndex) =>
    input.connect(new DelayNode(context, { delayTime })).connect(merger, 0, channelIndex),
  );
  merger.connect(new GainNode(context, { gain: 0.18 })).connect(output);
  input.connect(output);
  return input;
}
