/** Finds what a person has typed or chosen, also in closed shadow roots, which only an extension can open. */

/** @import { Rect } from "../../../static/editor/types.js" */
/** @import { Reading } from "../reading.js" */
import { OVERLAY_ATTRIBUTE, XHTML, frameDocument, is, isSeen } from "../../../static/capture/page-tree.js";

const COVER = "#d9dce6";
export const BUTTONS = "[type=button i], [type=submit i], [type=reset i], [type=image i]";
// Every tick box is covered, or the covers would tell which were ticked.
const CHOICES =
  "select, [role=checkbox], [role=radio], [role=switch], [role=slider], [type=checkbox i], [type=radio i]";
/** Their shadow roots are the browser's own. */
const BUILT_IN = "input, textarea, select, video, audio, details, marquee, img, object, embed";

/** @param {Element} element */
export function typedIn(element) {
  if (is(element, "input, textarea")) {
    return is(element, `${BUTTONS}, ${CHOICES}`) ? "" : (/** @type {HTMLInputElement} */ (element).value ?? "");
  }
  return /** @type {HTMLElement} */ (element).isContentEditable ? (element.textContent?.trim() ?? "") : "";
}

/** @param {Element} element */
export const showsValue = (element) => is(element, CHOICES) || typedIn(element) !== "";

/**
 * Each element that holds a value, and whether the layout reader can reach it.
 * @param {Document | ShadowRoot} [root]
 * @returns {{field: Element, isClosed: boolean}[]}
 */
export function filledFields(root = document, isClosed = false) {
  return [...root.querySelectorAll(`:not([${OVERLAY_ATTRIBUTE}])`)].flatMap((element) => {
    const open = element.shadowRoot ?? frameDocument(element);
    const inner = open ?? closedRoot(element);
    const inside = inner ? filledFields(inner, isClosed || !open) : [];
    return showsValue(element) ? [{ field: element, isClosed }, ...inside] : inside;
  });
}

/**
 * Call it while the page is as it was read.
 * @type {(reading: Reading) => Rect[]}
 */
export function fieldBoxes(reading) {
  return filledFields().flatMap(({ field, isClosed }) => {
    if (!isClosed) return reading.boxOf(field) ?? [];
    return isSeen(field) ? [pageRect(field.getBoundingClientRect(), field.ownerDocument)] : [];
  });
}

/** @type {(screenshot: HTMLCanvasElement, boxes: Rect[], colour?: string) => void} */
export function cover(screenshot, boxes, colour = COVER) {
  const context = /** @type {CanvasRenderingContext2D} */ (screenshot.getContext("2d"));
  context.fillStyle = colour;
  for (const { x, y, width, height } of boxes) {
    const [left, top] = [Math.floor(x), Math.floor(y)];
    context.fillRect(left, top, Math.ceil(x + width) - left, Math.ceil(y + height) - top);
  }
}

/**
 * Where a box in a document's window lies on the page.
 * @type {(rect: Rect, page: Document) => Rect}
 */
export function pageRect({ x, y, width, height }, page) {
  const frame = page === document ? null : page.defaultView?.frameElement;
  if (!frame) return { x: x + scrollX, y: y + scrollY, width, height };
  const [outer, style] = [frame.getBoundingClientRect(), getComputedStyle(frame)];
  const scale = outer.width / /** @type {HTMLElement} */ (frame).offsetWidth || 1;
  const left = outer.x + (x + frame.clientLeft + parseFloat(style.paddingLeft)) * scale;
  const top = outer.y + (y + frame.clientTop + parseFloat(style.paddingTop)) * scale;
  return pageRect({ x: left, y: top, width: width * scale, height: height * scale }, frame.ownerDocument);
}

/** @type {(element: Element) => ShadowRoot | null} */
export function closedRoot(element) {
  if (element.shadowRoot || element.namespaceURI !== XHTML || is(element, BUILT_IN)) return null;
  const host = /** @type {HTMLElement & {openOrClosedShadowRoot?: ShadowRoot | null}} */ (element);
  return chrome.dom?.openOrClosedShadowRoot(host) ?? host.openOrClosedShadowRoot ?? null;
}
