// Splits long work into tasks, so that the page can render and handle input between them.

/**
 * Resolves in a new task. Rejects if `signal` is aborted by then. It uses a message, because a hidden page throttles
 * timers and gets no animation frames.
 * @param {AbortSignal} signal
 */
export async function yieldToEventLoop(signal) {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
  signal.throwIfAborted();
}
