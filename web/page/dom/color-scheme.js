// Applies the light or dark setting by overriding the stylesheet's media queries, so that each dark rule is written
// once. CSS `light-dark()` would do the same, but needs Safari 17.5.
import { queryAll } from "./query.js";

const DARK_QUERY = "(prefers-color-scheme: dark)";
const darkRules = [...document.styleSheets]
  .flatMap((sheet) => [...sheet.cssRules])
  .flatMap((rule) => (rule instanceof CSSMediaRule && rule.media.mediaText === DARK_QUERY ? [rule] : []));

/** @param {string} colorScheme "light" or "dark". Any other value follows the system. */
export function setColorScheme(colorScheme) {
  const darkQuery = { light: "not all", dark: "all" }[colorScheme] ?? DARK_QUERY;
  for (const { media } of darkRules) if (media.mediaText !== darkQuery) media.mediaText = darkQuery;
  // The browser uses the first theme-color whose query matches, and the first in the template is the dark one.
  queryAll("meta[name=theme-color]")[0].setAttribute("media", darkQuery);
  document.documentElement.style.colorScheme = darkQuery === DARK_QUERY ? "" : colorScheme;
}
