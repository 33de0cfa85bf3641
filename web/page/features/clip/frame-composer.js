// Composes the frames of a clip: the look's backdrop, the bowl, the game's canvas, and a header card with the texts.
import {
  drawBowls,
  drawGradient,
  formatFont,
  getRootProperty,
  loadBackgroundImage,
  loadBowlImage,
} from "../../platform/picture-layers.js";

/** @import { Rect } from "../../runtime/protocol.js" */

// All lengths are in pixels of the frame.
export const [FRAME_WIDTH, FRAME_HEIGHT] = [720, 1280];
const TILE_SCALE = 1.5;
// Video apps on phones cover the top 110 pixels, and the lower part's right and bottom edges. All text is in this card.
const CARD = { left: 56, top: 116, width: 608, height: 152, radius: 36, padding: 30, edgeHeight: 8 };
const BOARD_AREA = { top: 296, maxWidth: 660, maxHeight: 896 };
const [NAME_MAX_WIDTH, SCORE_MAX_WIDTH, SCORE_FONT_SIZE] = [270, 245, 74];
const [NAME_BASELINE, TITLE_BASELINE] = [CARD.top + 76, CARD.top + 116];
const [ADDRESS_HEIGHT, ADDRESS_PADDING] = [44, 22];
const [SCORE_PULSE_SECONDS, SCORE_PULSE_SCALE] = [0.25, 0.12];

/** @typedef {{name: string, title: string, address: string}} HeaderTexts An empty `address` is omitted. */

function createFrameContext() {
  const canvas = Object.assign(document.createElement("canvas"), { width: FRAME_WIDTH, height: FRAME_HEIGHT });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false, willReadFrequently: true }));
}

/**
 * Sets the font to `fontSize`, or to the smaller size at which `text` has `maxWidth`. Returns the resulting width.
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} fontSize
 * @param {number} maxWidth
 */
function fitFont(context, text, fontSize, maxWidth) {
  context.font = formatFont(fontSize);
  const { width } = context.measureText(text);
  if (width > maxWidth) context.font = formatFont((fontSize * maxWidth) / width);
  return Math.min(width, maxWidth);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Rect} rect
 * @param {number} radius
 * @param {string} colorProperty
 */
function fillRoundedRect(context, rect, radius, colorProperty) {
  context.fillStyle = getRootProperty(colorProperty);
  context.beginPath();
  context.roundRect(...rect, radius);
  context.fill();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {HTMLImageElement} tileImage
 */
function drawTiles(context, tileImage) {
  const [width, height] = [tileImage.width, tileImage.height].map((length) => Math.round(TILE_SCALE * length));
  for (let top = 0; top < FRAME_HEIGHT; top += height) {
    for (let left = 0; left < FRAME_WIDTH; left += width) context.drawImage(tileImage, left, top, width, height);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {HeaderTexts} texts
 */
function drawHeader(context, { name, title, address }) {
  const { left, top, width, height, radius, padding, edgeHeight } = CARD;
  fillRoundedRect(context, [left, top + edgeHeight, width, height], radius, "--card-edge");
  fillRoundedRect(context, [left, top, width, height], radius, "--card");
  context.fillStyle = getRootProperty("--accent-ink");
  fitFont(context, name, 52, NAME_MAX_WIDTH);
  context.fillText(name, left + padding, NAME_BASELINE);
  context.fillStyle = getRootProperty("--soft-ink");
  fitFont(context, title, 28, width - 2 * padding);
  context.fillText(title, left + padding, TITLE_BASELINE);
  if (!address) return;
  const labelWidth = fitFont(context, address, 27, width - 2 * (radius + ADDRESS_PADDING)) + 2 * ADDRESS_PADDING;
  const [labelLeft, labelTop] = [(FRAME_WIDTH - labelWidth) / 2, top + height - 18];
  fillRoundedRect(context, [labelLeft, labelTop, labelWidth, ADDRESS_HEIGHT], ADDRESS_HEIGHT / 2, "--gold");
  context.fillStyle = getRootProperty("--on-gold");
  context.fillText(address, labelLeft + ADDRESS_PADDING, labelTop + 31);
}

/** @returns {Rect} The largest rectangle in `BOARD_AREA` that has the aspect ratio of the game's scene. */
function computeBoardRect() {
  const { top, maxWidth, maxHeight } = BOARD_AREA;
  const aspectRatio = Number(getRootProperty("--aspect"));
  const width = 2 * Math.floor(Math.min(maxWidth, maxHeight * aspectRatio) / 2);
  const height = Math.ceil(width / aspectRatio);
  return [(FRAME_WIDTH - width) / 2, top + Math.round((maxHeight - height) / 2), width, height];
}

export class FrameComposer {
  #context = createFrameContext();
  #staticLayer = createFrameContext();
  #boardRect = computeBoardRect();
  #scoreText = "";
  #scoreChangeSeconds = -Infinity;

  get canvas() {
    return this.#context.canvas;
  }

  get boardWidth() {
    return this.#boardRect[2];
  }

  /**
   * Draws everything that is equal in all frames. Await it before `composeFrame`.
   * @param {HeaderTexts} texts
   */
  async drawStaticLayer(texts) {
    const [tileImage, bowlImage] = await Promise.all([
      loadBackgroundImage(document.documentElement),
      loadBowlImage(),
      document.fonts.load(formatFont(SCORE_FONT_SIZE)),
    ]);
    drawGradient(this.#staticLayer);
    drawTiles(this.#staticLayer, tileImage);
    drawBowls(this.#staticLayer, bowlImage, this.#boardRect);
    drawHeader(this.#staticLayer, texts);
    Object.assign(this.#context, { fillStyle: getRootProperty("--ink"), textAlign: "right" });
  }

  /**
   * @param {HTMLCanvasElement} gameCanvas If it has a WebGL context, it is readable only in the task that drew it.
   * @param {string} scoreText
   * @param {number} timeSeconds
   */
  composeFrame(gameCanvas, scoreText, timeSeconds) {
    const context = this.#context;
    context.drawImage(this.#staticLayer.canvas, 0, 0);
    context.drawImage(gameCanvas, ...this.#boardRect);
    if (scoreText !== this.#scoreText) {
      fitFont(context, scoreText, SCORE_FONT_SIZE, SCORE_MAX_WIDTH);
      if (this.#scoreText) this.#scoreChangeSeconds = timeSeconds;
      this.#scoreText = scoreText;
    }
    const pulse = Math.max(0, 1 - (timeSeconds - this.#scoreChangeSeconds) / SCORE_PULSE_SECONDS);
    const scale = 1 + SCORE_PULSE_SCALE * pulse ** 2;
    context.setTransform(scale, 0, 0, scale, CARD.left + CARD.width - CARD.padding, NAME_BASELINE);
    context.fillText(scoreText, 0, 0);
    context.resetTransform();
  }

  /** Frees the pixel buffers now, because Safari limits their total size and collects them late. */
  releaseCanvases() {
    for (const { canvas } of [this.#context, this.#staticLayer]) canvas.width = canvas.height = 0;
  }
}
