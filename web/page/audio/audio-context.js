// Manages the AudioContext's lifecycle, running it only while audio is needed, and plays the notes that Python sends.
import { sendMessage } from "../runtime/bridge.js";
import { getElement } from "../dom/query.js";
import { createOutput, createStereoEcho, NOTE_RENDER_INTERVAL_MS, renderNextNote, scheduleNotes } from "./synth.js";

/** @import { Channel, Note } from "../runtime/protocol.js" */

// Browsers differ in which of these events allow audio to start. WebKit accepts no event that ends a drag.
const GESTURE_EVENTS = ["pointerdown", "pointerup", "touchend", "mousedown", "click", "keydown"];
const BAR_LOOKAHEAD_SECONDS = 0.4;
const MIN_BAR_LOOKAHEAD_SECONDS = 0.15;
const FADE_SECONDS = 0.02;
const START_TIMEOUT_MS = 1000;
const IDLE_TIMEOUT_MS = 20_000;

/** @type {AudioContext | undefined} */
let context;
/** @type {AudioNode} */
let masterOutput;
/** @type {Map<Channel, {input: AudioNode, volume: GainNode}>} */
const channels = new Map();
let volumes = { music: 0, effects: 0 };
let [hasUserGesture, isIntentionallySuspended, isPromptVisible, isMusicEnabled] = [false, false, false, false];
let [barTimerId, idleTimerId, startCheckTimerId] = [0, 0, 0];
let nextBarTime = 0;

const isAudioNeeded = () => volumes.music + volumes.effects > 0 && !document.hidden;
const isContextRunning = () => context?.state === "running";
const ignoreError = () => {};

/**
 * Switches the Mute button to or from a prompt to start audio. The prompt's click starts audio instead of muting.
 * @param {boolean} isVisible
 */
function setPromptVisible(isVisible) {
  if (isVisible === isPromptVisible) return;
  isPromptVisible = isVisible;
  getElement("mute").toggleAttribute("data-waiting", isVisible);
  getElement("mute").dataset.action = isVisible ? "start-sound" : "mute";
}

/**
 * Updates the prompt after `START_TIMEOUT_MS`. The delay gives the context time to start, and keeps the prompt
 * active until the tap that starts the context has produced its click.
 */
function scheduleStartCheck() {
  startCheckTimerId ||= window.setTimeout(() => {
    startCheckTimerId = 0;
    setPromptVisible(isAudioNeeded() && !isIntentionallySuspended && !isContextRunning());
  }, START_TIMEOUT_MS);
}

/** Suspends the context, because a running context keeps the audio hardware powered. */
function suspendAudio() {
  isIntentionallySuspended = true;
  context?.suspend().catch(ignoreError);
}

function resetIdleTimer() {
  clearTimeout(idleTimerId);
  if (context && !isMusicEnabled) idleTimerId = window.setTimeout(suspendAudio, IDLE_TIMEOUT_MS);
}

function createContext() {
  context?.close().catch(ignoreError);
  channels.clear();
  nextBarTime = 0;
  context = new AudioContext();
  masterOutput = createOutput(context);
  context.onstatechange = () => {
    // Discard the scheduled audio, or it would resume in the middle of a note.
    if (!isContextRunning() && context?.currentTime) stopChannels("music", "effects");
    scheduleBarRequest();
    scheduleStartCheck();
  };
}

function resumeAudio(isInGesture = false) {
  if (!isAudioNeeded() || navigator.userActivation?.hasBeenActive === false) return;
  try {
    // After a phone call, WebKit can leave the context "interrupted" despite `resume()`, so it is replaced.
    const isStuckInterrupted = isInGesture && isPromptVisible && context?.state === "interrupted";
    if (!context || context.state === "closed" || isStuckInterrupted) createContext();
    if (isIntentionallySuspended || !isContextRunning()) context?.resume().catch(ignoreError);
    isIntentionallySuspended = false;
    if (!barTimerId) scheduleBarRequest();
    resetIdleTimer();
  } catch {
    // There is no audio device. The game continues without sound.
  }
}

/**
 * Fades out and disconnects each channel, which discards its scheduled notes.
 * @param {Channel[]} channelNames
 */
function stopChannels(...channelNames) {
  for (const channelName of channelNames) {
    const volume = channels.get(channelName)?.volume;
    channels.delete(channelName);
    if (channelName === "music") nextBarTime = 0;
    if (!volume) continue;
    volume.gain.setTargetAtTime(0, volume.context.currentTime, FADE_SECONDS);
    setTimeout(() => volume.disconnect(), isContextRunning() ? 10_000 * FADE_SECONDS : 0);
  }
}

/**
 * @param {Channel} channelName
 * @param {Note[]} notes
 * @param {number} [startTime]
 */
function playOnChannel(channelName, notes, startTime) {
  try {
    let channel = channels.get(channelName);
    if (!channel) {
      const volume = new GainNode(masterOutput.context, { gain: volumes[channelName] });
      volume.connect(masterOutput);
      channel = { volume, input: channelName === "music" ? createStereoEcho(volume) : volume };
      channels.set(channelName, channel);
    }
    scheduleNotes(channel.input, notes, startTime);
  } catch {
    // The audio device has been removed. The game continues without sound.
  }
}

function scheduleBarRequest() {
  clearTimeout(barTimerId);
  barTimerId = 0;
  if (!context || !isMusicEnabled || !isAudioNeeded() || !isContextRunning()) return;
  const delaySeconds = nextBarTime - context.currentTime - BAR_LOOKAHEAD_SECONDS;
  barTimerId = window.setTimeout(() => sendMessage("action", "bar"), 1000 * delaySeconds);
}

/**
 * Renders the bar's uncached notes one at a time, until only `MIN_BAR_LOOKAHEAD_SECONDS` remain, and schedules it.
 * @param {number} durationSeconds
 * @param {Note[]} notes
 */
export function playBar(durationSeconds, notes) {
  if (context && isMusicEnabled && isContextRunning()) {
    const isUrgent = nextBarTime > 0 && nextBarTime - context.currentTime < MIN_BAR_LOOKAHEAD_SECONDS;
    if (!isUrgent && renderNextNote(notes)) {
      clearTimeout(barTimerId);
      barTimerId = window.setTimeout(() => playBar(durationSeconds, notes), NOTE_RENDER_INTERVAL_MS);
      return;
    }
    const startTime = Math.max(nextBarTime, context.currentTime + 0.05);
    playOnChannel("music", notes, startTime);
    nextBarTime = startTime + durationSeconds;
  }
  scheduleBarRequest();
}

/**
 * @param {Channel} channelName
 * @param {Note[]} notes
 */
export function playNotes(channelName, notes) {
  resumeAudio();
  if (!isContextRunning()) scheduleStartCheck();
  // Notes scheduled on a suspended context all play at once when it resumes, so schedule them there only during
  // the user gesture that is resuming it.
  const isStarting = navigator.userActivation?.isActive && !isPromptVisible && context?.state === "suspended";
  if (isAudioNeeded() && (isContextRunning() || isStarting)) playOnChannel(channelName, notes);
}

/** @param {Record<Channel, number>} gains */
export function setVolumes(gains) {
  volumes = gains;
  for (const [channelName, { volume }] of channels) {
    volume.gain.setTargetAtTime(gains[channelName], volume.context.currentTime, FADE_SECONDS);
  }
  if (!isAudioNeeded()) setPromptVisible(false);
  else if (hasUserGesture) resumeAudio();
}

/** @param {boolean} isEnabled */
export function setMusicEnabled(isEnabled) {
  isMusicEnabled = isEnabled;
  if (!isEnabled) stopChannels("music");
  else if (hasUserGesture) resumeAudio();
  scheduleBarRequest();
  resetIdleTimer();
}

/** @param {boolean} isPaused */
export function setAudioPaused(isPaused) {
  if (isPaused) stopChannels("music", "effects");
}

/** Called when the prompt is clicked. Restores the Mute action even if the context has failed to start. */
export function hideAudioPrompt() {
  setPromptVisible(false);
}

export function addAudioListeners() {
  const handleGesture = () => {
    hasUserGesture = true;
    resumeAudio(true);
  };
  for (const eventType of GESTURE_EVENTS) addEventListener(eventType, handleGesture, { capture: true, passive: true });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) suspendAudio();
    else if (hasUserGesture && isMusicEnabled) resumeAudio();
  });
}
