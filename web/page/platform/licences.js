// The single-file build has no licences.txt beside it, so its link opens the copy that the page embeds.
import { getElement } from "../dom/query.js";
import { buildInfo } from "../runtime/build-info.js";

/** @param {ParentNode} root */
export function redirectLicencesLink(root) {
  const link = root.querySelector("#licences-link");
  if (!link || !buildInfo.singleFile) return;
  const blob = new Blob([getElement("licences").textContent], { type: "text/plain;charset=utf-8" });
  link.setAttribute("href", URL.createObjectURL(blob));
}
