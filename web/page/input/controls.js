// Finds the page's controls, and measures the distance to them.
import { queryAll } from "../dom/query.js";

/**
 * Returns the visible elements that match `selector`, in the open dialog if there is one.
 * @param {string} selector
 */
export const queryVisibleControls = (selector) =>
  queryAll(selector, document.querySelector("dialog[open]") ?? document).filter(
    (control) => control.offsetParent && getComputedStyle(control).visibility === "visible",
  );

/**
 * Returns the larger of the horizontal and vertical distances from a point to `element`, negative inside it.
 * @param {{clientX: number, clientY: number}} point
 * @param {Element} element
 */
export function getDistanceToElement({ clientX, clientY }, element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return Math.max(left - clientX, clientX - right, top - clientY, clientY - bottom);
}
