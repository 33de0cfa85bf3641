// Decodes a video file with the browser's own demuxer and decoders, and returns measurements of it.
async ([base64, sampleTimesSeconds, probePoint]) => {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const video = Object.assign(document.createElement("video"), { src: URL.createObjectURL(new Blob([bytes])) });
  const waitForEvent = (type) =>
    new Promise((resolve, reject) => {
      video.addEventListener(type, resolve, { once: true });
      video.onerror = () => reject(new Error(video.error.message));
    });
  await waitForEvent("loadeddata");
  const { videoWidth: width, videoHeight: height, duration } = video;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  const frames = [];
  for (const timeSeconds of sampleTimesSeconds) {
    video.currentTime = timeSeconds;
    await waitForEvent("seeked");
    context.drawImage(video, 0, 0);
    frames.push(context.getImageData(0, 0, width, height).data);
  }
  // The fraction of the colour components that differ from the previous sample by more than compression noise.
  const changedFractions = frames.slice(1).map((frame, frameIndex) => {
    let changedCount = 0;
    for (let i = 0; i < frame.length; i++) changedCount += Math.abs(frame[i] - frames[frameIndex][i]) > 48;
    return changedCount / frame.length;
  });
  const probeColor = [...context.getImageData(...probePoint, 1, 1).data.slice(0, 3)];
  const samples = (await new OfflineAudioContext(1, 1, 48_000).decodeAudioData(bytes.buffer)).getChannelData(0);
  const getPeak = (start, end) => samples.slice(start, end).reduce((peak, value) => Math.max(peak, Math.abs(value)), 0);
  return {
    width,
    height,
    duration,
    changedFractions,
    probeColor,
    audioDuration: samples.length / 48_000,
    peaksBySecond: Array.from({ length: Math.floor(duration) }, (_, i) => getPeak(48_000 * i, 48_000 * (i + 1))),
    finalPeak: getPeak(-480),
  };
};
