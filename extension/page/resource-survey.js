/** Finds the styles, pictures and fonts that a page shows. What its scripts fetched is none of these. */

import { allElements, frameDocument, is } from "../../static/capture/page-tree.js";
import { isWebAddress } from "../shared/addresses.js";

/**
 * The form in which the page holds a resource.
 * @typedef {{sheet?: CSSStyleSheet, image?: HTMLImageElement, isFont?: boolean}} Shown
 * @typedef {(address: string | null | undefined, base: string, shown?: Shown) => void} Note
 */

const LONGEST_ADDRESS = 8000;
const SOURCES = {
  data: "object:not([type='application/pdf' i], [data$='.pdf' i])",
  href: "link[rel~=stylesheet i], image, use",
  poster: "video",
  src: "input[type=image i], embed[type^=image i], embed[src$='.svg' i]",
};
const PICTURE_PROPERTIES = ["background-image", "mask-image", "list-style-image", "border-image-source"];

/** @returns {Map<string, Shown>} By address. The styles come first, in case the time or the room runs out. */
export function surveyResources() {
  /** @type {Map<string, Shown>} */
  const found = new Map();
  /** @type {Note} */
  const note = (address, base, shown) => {
    const url = address && !address.startsWith("#") ? URL.parse(address, base)?.href.split("#")[0] : null;
    if (url && isWebAddress(url) && url.length <= LONGEST_ADDRESS) found.set(url, { ...found.get(url), ...shown });
  };
  const elements = allElements();
  for (const element of elements) {
    const { sheet } = /** @type {HTMLLinkElement} */ (element);
    if (sheet && is(element, "link, style")) noteSheet(sheet, element.ownerDocument, note);
  }
  for (const element of elements) noteElement(element, note);
  // What styles loaded, such as the pictures of ::before, and all that unreadable style sheets use.
  for (const page of [document, ...elements.flatMap((element) => frameDocument(element) ?? [])]) {
    for (const entry of page.defaultView?.performance.getEntriesByType("resource") ?? []) {
      if (/** @type {PerformanceResourceTiming} */ (entry).initiatorType === "css") note(entry.name, page.baseURI);
    }
  }
  return found;
}

/** @type {(element: Element, note: Note) => void} */
function noteElement(element, note) {
  const [base, image] = [element.baseURI, /** @type {HTMLImageElement} */ (element)];
  if (is(element, "img")) note(image.currentSrc, base, { image });
  for (const [name, selector] of Object.entries(SOURCES)) {
    if (is(element, selector)) note(element.getAttribute(name) ?? element.getAttribute(`xlink:${name}`), base);
  }
  const style = getComputedStyle(element);
  for (const name of element.checkVisibility() ? PICTURE_PROPERTIES : []) {
    for (const address of addressesIn(style.getPropertyValue(name))) note(address, base);
  }
}

/**
 * A style sheet, those that it imports, and its fonts that are in use.
 * @type {(sheet: CSSStyleSheet, page: Document, note: Note) => void}
 */
function noteSheet(sheet, page, note) {
  const base = sheet.href ?? page.baseURI;
  note(sheet.href, base, { sheet });
  for (const rule of readableRules(sheet)) {
    const imported = /** @type {CSSImportRule} */ (rule).styleSheet;
    if (imported) noteSheet(imported, page, note);
    if (rule.type !== CSSRule.FONT_FACE_RULE) continue;
    const { style } = /** @type {CSSFontFaceRule} */ (rule);
    const file = addressesIn(style.getPropertyValue("src")).find((url) => !/\.eot/i.test(url));
    if (isInUse(style, page)) note(file, base, { isFont: true });
  }
}

/** @type {(face: CSSStyleDeclaration, page: Document) => boolean} */
function isInUse(face, page) {
  const bare = (/** @type {string} */ family) => family.replace(/["']/g, "");
  let found = false;
  page.fonts.forEach(({ family, status }) => {
    found ||= status === "loaded" && bare(family) === bare(face.getPropertyValue("font-family"));
  });
  return found;
}

/** @param {CSSStyleSheet} sheet */
function readableRules(sheet) {
  try {
    return [...sheet.cssRules];
  } catch {
    // Another origin's rules are closed to the page.
    return [];
  }
}

/** @param {string} value As the browser writes it, with double quotes. */
const addressesIn = (value) =>
  [...value.matchAll(/url\("((?:[^"\\]|\\.)*)"\)/g)].map(([, url]) => url.replace(/\\(.)/g, "$1"));
