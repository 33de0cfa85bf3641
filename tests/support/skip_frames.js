// Lets a test skip waiting: `skipFrames` runs frames synchronously with drawing disabled.
// Afterwards the page continues in real time.
{
  const FRAME_MS = 4 * (1000 / 60);
  const [nativeRequestFrame, nativeCancelFrame] = [requestAnimationFrame, cancelAnimationFrame];
  const pendingCallbacks = new Map();
  let [skippedMs, isSkipping] = [0, false];

  window.requestAnimationFrame = (callback) => {
    const id = nativeRequestFrame((time) => pendingCallbacks.delete(id) && callback(time + skippedMs));
    pendingCallbacks.set(id, callback);
    return id;
  };
  for (const name of ["clear", "drawArrays", "drawElements"]) {
    const nativeDraw = WebGLRenderingContext.prototype[name];
    WebGLRenderingContext.prototype[name] = function (...args) {
      if (!isSkipping) nativeDraw.apply(this, args);
    };
  }

  const [nativeSetTimeout, nativeClearTimeout] = [setTimeout, clearTimeout];
  const actionTimers = new Map();
  window.setTimeout = (callback, delayMs, ...args) => {
    const id = nativeSetTimeout(callback, delayMs, ...args);
    if (args[0] === "action") actionTimers.set(args[1], () => [nativeClearTimeout(id), callback(...args)]);
    return id;
  };
  /** Fires the timer that Python last scheduled for `action` now. */
  window.fireActionTimer = (action) => [actionTimers.get(action)?.(), actionTimers.delete(action)];

  /** Runs frames until the page requests no more, or `isDone` returns true. */
  window.skipFrames = (isDone) => {
    isSkipping = true;
    for (let frameCount = 0; pendingCallbacks.size && !isDone(); frameCount++) {
      if (frameCount > 100_000) throw new Error("The page still requests frames after 100,000 were skipped");
      skippedMs += FRAME_MS;
      for (const [id, callback] of [...pendingCallbacks]) {
        pendingCallbacks.delete(id);
        nativeCancelFrame(id);
        callback(performance.now() + skippedMs);
      }
    }
    isSkipping = false;
    dispatchEvent(new Event("resize")); // forces a redraw
  };
}
