// Replaces requestAnimationFrame, so that a test can run a game as fast as the CPU allows.
// The game still computes and draws every frame, but WebGL's draw calls are stubbed out.
(async () => {
  if (window.fastForward) return;
  const TICK_MS = 1000 / 60;
  const nativeRequestFrame = requestAnimationFrame.bind(window);
  let pendingCallbacks = [];
  window.requestAnimationFrame = (callback) => pendingCallbacks.push(callback);
  for (const name of ["clear", "drawArrays", "drawElements", "bufferData", "bufferSubData"]) {
    WebGLRenderingContext.prototype[name] = () => {};
  }
  // Wait for one real frame, so that callbacks the page has already registered run first.
  let timeMs = await new Promise(nativeRequestFrame);

  /** Runs up to `maxFrames` frames, `ticksPerFrame` apart, and returns how many the page requested. */
  window.fastForward = (maxFrames, ticksPerFrame) => {
    let frameCount = 0;
    for (; frameCount < maxFrames && pendingCallbacks.length; frameCount++) {
      const callbacks = pendingCallbacks;
      pendingCallbacks = [];
      timeMs += ticksPerFrame * TICK_MS;
      for (const callback of callbacks) callback(timeMs);
    }
    return frameCount;
  };
})();
