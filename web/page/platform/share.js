// Implements the share dialog with the Web Share API, the clipboard and downloads. The dialog always shows the
// picture and the link, as a fallback for when those APIs are unavailable.
import { sendMessage } from "../runtime/bridge.js";
import { getElement, getInput } from "../dom/query.js";
import { renderScreenshot } from "./screenshot.js";
import { localizeText } from "../dom/i18n.js";

/** @import { PictureFields, ShareFields, ShareOutcome, TextContent } from "../runtime/protocol.js" */

/** @type {{link: string, message: TextContent, isUrl: boolean, replayLink: string}} */
let shareData;
/** @type {File | undefined} */
let pictureFile;
let pictureRevision = 0;

/** @param {ShareOutcome} outcome */
const reportOutcome = (outcome) => sendMessage("action", "shared", outcome);

/**
 * @param {string} fileName
 * @param {Blob} blob
 */
export function downloadBlob(fileName, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Resolves to whether `text` was copied. On failure, selects `fallbackText` in an input for manual copying.
 * @param {string} text
 * @param {string} fallbackInputId
 * @param {string} [fallbackText] The part of `text` to show in the input `fallbackInputId`.
 */
export async function copyToClipboard(text, fallbackInputId, fallbackText = text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    Object.assign(getInput(fallbackInputId), { value: fallbackText }).select();
    return false;
  }
}

/**
 * @param {string} text
 * @param {string} link The part of `text` to select if the clipboard is unavailable.
 */
async function copyAndReport(text, link) {
  if (!(await copyToClipboard(text, "share-link", link))) reportOutcome("copy_by_hand");
  else if (shareData.isUrl) reportOutcome("copied");
  else reportOutcome("code_copied");
}

/**
 * Calls `navigator.share`, and calls `fallback` if it is unavailable or fails. Cancellation is not a failure.
 * @param {ShareData} data
 * @param {() => unknown} fallback
 */
export async function openShareSheet(data, fallback) {
  try {
    await navigator.share(data);
  } catch (error) {
    if (/** @type {Error} */ (error).name !== "AbortError") fallback();
  }
}

/** Shares the message and the link without the picture, because some apps discard a link that comes with a file. */
export function shareMessage() {
  const { link, isUrl } = shareData;
  const message = localizeText(shareData.message);
  const text = `${message}\n${link}`;
  return openShareSheet(isUrl ? { text: message, url: link } : { text }, () => copyAndReport(text, link));
}

function savePicture() {
  if (pictureFile) downloadBlob(pictureFile.name, pictureFile);
  reportOutcome("picture_saved");
}

/** @param {ShareFields} fields */
export function setShareData([link, message, isUrl, replayLink]) {
  shareData = { link, message, isUrl, replayLink };
  getElement("share-message").textContent = localizeText(message);
  getInput("share-link").value = link;
  getElement("share-send").hidden = !navigator.share;
}

/** @param {File | undefined} file */
function setPictureFile(file) {
  pictureFile = file;
  for (const id of ["share-save", "share-send-picture"]) getElement(id).toggleAttribute("disabled", !file);
  const sampleFile = new File([], "sample.png", { type: "image/png" });
  getElement("share-send-picture").hidden = !navigator.canShare?.({ files: [sampleFile] });
}

/** @param {PictureFields | null} fields Null removes the picture. */
export async function setSharePicture(fields) {
  const revision = ++pictureRevision;
  getElement("share-picture").removeAttribute("src");
  setPictureFile(undefined);
  if (!fields) return;
  const [fileName, caption, subtitle] = fields;
  // In-app browsers can save an image on a long press from a data: URL, but not from a blob: URL.
  const dataUrl = (await renderScreenshot(localizeText(caption), localizeText(subtitle))).toDataURL();
  const blob = await (await fetch(dataUrl)).blob();
  if (revision !== pictureRevision) return;
  getElement("share-picture").setAttribute("src", dataUrl);
  setPictureFile(new File([blob], fileName, { type: "image/png" }));
}

export function addShareListeners() {
  getElement("share-send").onclick = shareMessage;
  getElement("share-copy").onclick = () => copyAndReport(shareData.link, shareData.link);
  getElement("share-copy-replay").onclick = () => copyAndReport(shareData.replayLink, shareData.replayLink);
  getElement("share-send-picture").onclick = () => pictureFile && openShareSheet({ files: [pictureFile] }, savePicture);
  getElement("share-save").onclick = savePicture;
}
