// Typed helpers for finding DOM elements.

/** @param {string} id */
export function getElement(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`No element has id "${id}"`);
  return element;
}

/** @param {string} id */
export const getInput = (id) => /** @type {HTMLInputElement} */ (getElement(id));

/**
 * @param {string} selector
 * @param {ParentNode} [root]
 */
export const queryAll = (selector, root = document) =>
  /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/**
 * Returns the closest inclusive ancestor of `event.target` that matches `selector`. Also accepts a Touch.
 * @param {{target: EventTarget | null}} event
 * @param {string} selector
 */
export const findClosest = ({ target }, selector) =>
  /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest(selector) : null);
