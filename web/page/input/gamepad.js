// Polls gamepads while at least one is connected, because the Gamepad API has no events for buttons or axes.
import { sendMessage } from "../runtime/bridge.js";
import { setInputDevice } from "./focus-navigation.js";

let pollTimerId = 0;
/** @type {string[]} The serialised state from the previous poll, by gamepad index. */
const previousStates = [];
/** @type {Set<number>} The indices of the gamepads that have sent input and are still connected. */
const activeIndices = new Set();

function pollGamepads() {
  const gamepads = navigator.getGamepads();
  if (!gamepads.some(Boolean)) clearInterval(pollTimerId);
  for (let gamepadIndex = 0; gamepadIndex < Math.max(gamepads.length, previousStates.length); gamepadIndex++) {
    if (!gamepads[gamepadIndex] && activeIndices.delete(gamepadIndex)) sendMessage("gamepad-disconnected", gamepadIndex);
    const [axisX, axisY] = [0, 1].map((axis) => Math.round(10 * (gamepads[gamepadIndex]?.axes[axis] ?? 0)) / 10);
    const pressedButtons = [...(gamepads[gamepadIndex]?.buttons ?? [])].flatMap((button, index) =>
      button?.pressed ? [index] : [],
    );
    const state = `${axisX} ${axisY} ${pressedButtons}`;
    if (state === (previousStates[gamepadIndex] ?? "0 0 ")) continue;
    previousStates[gamepadIndex] = state;
    if (gamepads[gamepadIndex]) activeIndices.add(gamepadIndex);
    if (pressedButtons.length) setInputDevice("gamepad");
    sendMessage("gamepad", gamepadIndex, axisX, pressedButtons, -axisY);
  }
}

export function addGamepadListeners() {
  const startPolling = () => {
    clearInterval(pollTimerId);
    pollTimerId = window.setInterval(pollGamepads, 16);
  };
  addEventListener("gamepadconnected", startPolling);
  try {
    if (navigator.getGamepads().some(Boolean)) startPolling();
  } catch {
    // The Gamepad API is unavailable over plain HTTP and in some iframes.
  }
}
