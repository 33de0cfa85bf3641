// Draws the page's backdrop and bowl on a 2D canvas, for the shared picture and the frames of a clip.
// It has no state, so a feature's script can import it.
import { getElement } from "../dom/query.js";

/** @import { Rect } from "../runtime/protocol.js" */

/** @param {string} name A custom property of the root element. */
export const getRootProperty = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);

/** @param {number} sizePixels */
export const formatFont = (sizePixels) => `800 ${sizePixels}px ${getRootProperty("font-family")}`;

/**
 * Resolves to the first image in the CSS background of `element`.
 * @param {Element} element
 */
export async function loadBackgroundImage(element) {
  const [quotedUrl] = getComputedStyle(element).backgroundImage.match(/"(?:[^"\\]|\\.)*"/) ?? [];
  const image = Object.assign(new Image(), { src: JSON.parse(String(quotedUrl)) });
  await image.decode();
  return image;
}

export const loadBowlImage = () => loadBackgroundImage(getElement("bowl"));

/** @param {CanvasRenderingContext2D} context */
export function drawGradient(context) {
  const { width, height } = context.canvas;
  const gradient = context.createLinearGradient(0, 0, 0, height);
  gradient.addColorStop(0, getRootProperty("--sky"));
  gradient.addColorStop(1, getRootProperty("--ground"));
  context.fillStyle = gradient;
  context.fillRect(0, 0, width, height);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {HTMLImageElement} bowlImage
 * @param {Rect} boardRect The destination of the game's canvas.
 */
export function drawBowls(context, bowlImage, [left, top, width, height]) {
  const bowlHeight = height * Number(getRootProperty("--bowl-share"));
  const bowlWidth = height * Number(getRootProperty("--aspect"));
  // An opponent's bowl is drawn at the same size, at the right edge.
  for (const offset of document.documentElement.dataset.opponent ? [0, width - bowlWidth] : [0]) {
    context.drawImage(bowlImage, left + offset, top + height - bowlHeight, bowlWidth, bowlHeight);
  }
}
