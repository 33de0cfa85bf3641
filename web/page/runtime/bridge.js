// Bridge to Python: sends messages, executes the commands that it returns, and requests animation frames only
// while Python needs them. game/host/browser.py implements the Python side.

import { flushWebGl, isWebGlAvailable } from "./webgl-bindings.js";

/** @import { CommandHandlers, Message } from "./protocol.js" */

/** @type {import("./python-instance.js").PythonInstance | undefined} */
let python;
/** @type {CommandHandlers} */
let commandHandlers;
/** @type {(error: unknown) => void} */
let crashHandler;
/** @type {Message[]} */
let messageQueue = [];
let pendingCommandsJson = "";
let frameRequestId = 0;

/**
 * Handlers for Python's synchronous `bridge.call_host`, by verb. A result that is not a string becomes None.
 * @type {Record<string, (key: string, text: string) => string | null | undefined>}
 */
const hostCallHandlers = {
  setCommands: (commandsJson) => void (pendingCommandsJson = commandsJson),
  readText: (key) => localStorage.getItem(key),
  writeText: (key, text) => (localStorage.setItem(key, text), "stored"),
  removeKey: (key) => void localStorage.removeItem(key),
  listKeys: (prefix) => JSON.stringify(Object.keys(localStorage).filter((key) => key.startsWith(prefix))),
  hasGpu: () => (isWebGlAvailable() ? "yes" : undefined),
  flushGpu: flushWebGl,
  // WASI has no time zone.
  getToday() {
    const now = new Date();
    return JSON.stringify([now.getFullYear(), now.getMonth() + 1, now.getDate()]);
  },
};

/** @type {import("./python-instance.js").HostCallHandler} */
export function handleHostCall(verb, key, text) {
  const handler = hostCallHandlers[verb];
  try {
    return handler(key, text);
  } catch {
    return undefined; // Storage is blocked or full.
  }
}

/**
 * @param {import("./python-instance.js").PythonInstance} instance
 * @param {CommandHandlers} commands
 * @param {(error: unknown) => void} onCrash
 */
export function connectPython(instance, commands, onCrash) {
  [python, commandHandlers, crashHandler] = [instance, commands, onCrash];
  executeCommands();
}

/**
 * Runs only after Python has returned, because some commands send a message and Python is not re-entrant.
 * @returns {unknown} The argument of the `reply` command, if there was one.
 */
function executeCommands() {
  if (!pendingCommandsJson) return undefined;
  /** @type {[name: keyof CommandHandlers | "reply", ...args: unknown[]][]} */
  const pendingCommands = JSON.parse(pendingCommandsJson);
  pendingCommandsJson = "";
  let reply;
  for (const [name, ...args] of pendingCommands) {
    if (name === "reply") reply = args[0];
    else Reflect.apply(commandHandlers[name], commandHandlers, args);
  }
  return reply;
}

/**
 * Delivers `messageQueue` to Python, then executes the resulting commands. An exception disconnects Python.
 * @param {number} frameTimeMs The animation frame's timestamp, or a negative number outside a frame.
 */
function callPython(frameTimeMs = -1) {
  if (!python) return undefined;
  const messagesJson = messageQueue.length ? JSON.stringify(messageQueue) : "";
  messageQueue = [];
  try {
    if (python.callConnectedFunction(messagesJson, frameTimeMs)) requestFrame();
    return executeCommands();
  } catch (error) {
    python = undefined;
    crashHandler(error);
    return undefined;
  }
}

/** @param {number} frameTimeMs */
function handleAnimationFrame(frameTimeMs) {
  frameRequestId = 0;
  callPython(frameTimeMs);
}

function requestFrame() {
  frameRequestId ||= requestAnimationFrame(handleAnimationFrame);
}

/**
 * Queues `message` for delivery with the next animation frame.
 * @param {Message} message
 */
export function queueMessage(...message) {
  if (!python) return;
  messageQueue.push(message);
  requestFrame();
}

/**
 * Delivers `message` synchronously, after any queued messages, and returns Python's reply.
 * @param {Message} message
 */
export function sendMessage(...message) {
  if (python) messageQueue.push(message);
  return callPython();
}
