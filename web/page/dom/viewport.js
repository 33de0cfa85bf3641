// Reports the canvas size, media query results, and WebGL context loss and restoration to Python.
import { sendMessage } from "../runtime/bridge.js";
import { getElement } from "./query.js";
import { attachCanvas } from "../runtime/webgl-bindings.js";

/** @import { ViewInfo } from "../runtime/protocol.js" */

const CONTEXT_RESTORE_TIMEOUT_MS = 1500;
// If a board at the stage's full height would fill this fraction of its width, a race's ghost shrinks the board less
// from above than from the side.
const TALL_STAGE_MIN_FILL = 0.92;
const mediaQueries = {
  dark: matchMedia("(prefers-color-scheme: dark)"),
  reducedMotion: matchMedia("(prefers-reduced-motion: reduce)"),
  wide: matchMedia("(min-aspect-ratio: 3 / 2) and (min-width: 900px)"),
  portrait: matchMedia("(orientation: portrait)"),
  touch: matchMedia("(pointer: coarse)"),
};
let isAccelerated = false;

export function initializeCanvas() {
  isAccelerated = attachCanvas(/** @type {HTMLCanvasElement} */ (getElement("canvas")));
}

/** Returns whether a race's ghost belongs above the board. In portrait, the stage's size is independent of that. */
function isStageTall() {
  const [stage, board] = [getElement("stage").getBoundingClientRect(), getElement("board").getBoundingClientRect()];
  const fullHeightBoardWidth = (stage.height * board.width) / board.height;
  return mediaQueries.portrait.matches && fullHeightBoardWidth >= TALL_STAGE_MIN_FILL * stage.width;
}

/** @returns {ViewInfo} */
export function getViewInfo() {
  return {
    width: getElement("board").getBoundingClientRect().width,
    ratio: devicePixelRatio,
    accelerated: isAccelerated,
    seeThrough: isAccelerated,
    dark: mediaQueries.dark.matches,
    reducedMotion: mediaQueries.reducedMotion.matches,
    wide: mediaQueries.wide.matches,
    portrait: mediaQueries.portrait.matches,
    tall: isStageTall(),
    touch: mediaQueries.touch.matches,
  };
}

const sendViewInfo = () => sendMessage("view", getViewInfo());

function observePixelRatio() {
  const handleChange = () => [sendViewInfo(), observePixelRatio()];
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", handleChange, { once: true });
}

function observeContextLoss() {
  const canvas = getElement("canvas");
  let restoreTimerId = 0;
  const abortController = new AbortController();
  const { signal } = abortController;
  // The browser may never restore the context. A new canvas gets a new context or falls back to software rendering.
  const replaceCanvas = () => {
    abortController.abort();
    canvas.replaceWith(canvas.cloneNode());
    initializeCanvas();
    observeContextLoss();
    sendViewInfo();
    sendMessage("gpu", true);
  };
  const handleContextLost = (/** @type {Event} */ event) => {
    event.preventDefault();
    sendMessage("gpu", false);
    restoreTimerId = window.setTimeout(replaceCanvas, CONTEXT_RESTORE_TIMEOUT_MS);
  };
  const handleContextRestored = () => {
    clearTimeout(restoreTimerId);
    sendMessage("gpu", true);
  };
  canvas.addEventListener("webglcontextlost", handleContextLost, { signal });
  canvas.addEventListener("webglcontextrestored", handleContextRestored, { signal });
  const context = isAccelerated ? /** @type {HTMLCanvasElement} */ (canvas).getContext("webgl") : null;
  if (context?.isContextLost()) handleContextLost(new Event("webglcontextlost"));
}

export function observeViewport() {
  const observer = new ResizeObserver(sendViewInfo);
  for (const id of ["app", "stage", "board"]) observer.observe(getElement(id));
  addEventListener("resize", sendViewInfo);
  for (const query of Object.values(mediaQueries)) query.addEventListener("change", sendViewInfo);
  observePixelRatio();
  observeContextLoss();
}
