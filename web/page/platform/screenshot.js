// Renders the shared image of the pile and the bowl, at a fixed size that is independent of the screen.
import { sendMessage } from "../runtime/bridge.js";
import { getElement } from "../dom/query.js";
import { drawBowls, drawGradient, formatFont, getRootProperty, loadBowlImage } from "./picture-layers.js";

const [MARGIN_PIXELS, HEADER_PIXELS, BOARD_WIDTH_PIXELS] = [60, 150, 780];

/**
 * @param {string} caption
 * @param {string} subtitle
 */
export async function renderScreenshot(caption, subtitle) {
  const bowlImage = await loadBowlImage();
  sendMessage("redraw", BOARD_WIDTH_PIXELS); // A WebGL canvas is readable only in the task that drew it.
  const gameCanvas = /** @type {HTMLCanvasElement} */ (getElement("canvas"));
  const boardHeight = (BOARD_WIDTH_PIXELS * gameCanvas.height) / gameCanvas.width;
  const screenshot = Object.assign(document.createElement("canvas"), {
    width: BOARD_WIDTH_PIXELS + 2 * MARGIN_PIXELS,
    height: HEADER_PIXELS + boardHeight + MARGIN_PIXELS,
  });
  const context = /** @type {CanvasRenderingContext2D} */ (screenshot.getContext("2d", { willReadFrequently: true }));
  drawGradient(context);
  drawBowls(context, bowlImage, [MARGIN_PIXELS, HEADER_PIXELS, BOARD_WIDTH_PIXELS, boardHeight]);
  context.drawImage(gameCanvas, MARGIN_PIXELS, HEADER_PIXELS, BOARD_WIDTH_PIXELS, boardHeight);
  Object.assign(context, { fillStyle: getRootProperty("--accent-ink"), font: formatFont(60), textAlign: "center" });
  context.fillText(caption, screenshot.width / 2, HEADER_PIXELS - 60, BOARD_WIDTH_PIXELS);
  Object.assign(context, { fillStyle: getRootProperty("--ink"), font: formatFont(34) });
  context.fillText(subtitle, screenshot.width / 2, HEADER_PIXELS - 10, BOARD_WIDTH_PIXELS);
  return screenshot;
}
