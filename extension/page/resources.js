/** The styles, pictures, fonts and frames that a page shows, read again from the browser's cache for its archive. */

import { serializeDom } from "../../static/capture/dom-serializer.js";
import { allElements, frameDocument, is } from "../../static/capture/page-tree.js";
import { isWebAddress } from "../shared/addresses.js";

/** @typedef {{url: string, content_type: string, body: Blob}} Resource */

const MOST_RESOURCES = 2000;
const MOST_BYTES = 40 * 2 ** 20;
const LONGEST_ADDRESS = 8000;
const READ_MS = 5000;
const READERS = 8;
const SOURCES = {
  href: "link[rel~=stylesheet i], link[rel~=icon i], image, use",
  poster: "video",
  src: "input[type=image i]",
};
const PICTURE_PROPERTIES = ["background-image", "mask-image", "list-style-image", "border-image-source"];
/** Anything else may be a login page or the person's data. */
const NOT_FOR_SHOW = /html|json|script/i;

/**
 * Only the bodies and their types are kept, so no cookie or other header is.
 * @returns {Promise<{resources: Resource[], unread: string[]}>}
 */
export async function readResources() {
  const { frames, unread, addresses } = survey();
  const resources = [...frames];
  const waiting = addresses.slice(0, MOST_RESOURCES - frames.length);
  unread.push(...addresses.slice(waiting.length));
  const signal = AbortSignal.timeout(READ_MS);
  let room = MOST_BYTES;

  async function reader() {
    for (let url = waiting.shift(); url; url = waiting.shift()) {
      const resource = await read(url, room, signal).catch(() => null);
      if (resource && resource.body.size <= room) {
        room -= resource.body.size;
        resources.push(resource);
      } else unread.push(url);
    }
  }

  await Promise.all(Array.from({ length: READERS }, reader));
  return { resources, unread: unread.sort().slice(0, MOST_RESOURCES) };
}

/** @type {(url: string, room: number, signal: AbortSignal) => Promise<Resource | null>} */
async function read(url, room, signal) {
  const response = await fetch(url, { cache: "force-cache", signal });
  const type = response.headers.get("Content-Type") ?? "";
  if (!response.ok || NOT_FOR_SHOW.test(type) || Number(response.headers.get("Content-Length")) > room) return null;
  return { url, content_type: type.slice(0, 200), body: await response.blob() };
}

function survey() {
  /** @type {Set<string>} */
  const addresses = new Set();
  /** @type {Set<string>} */
  const unread = new Set();
  /** @type {Resource[]} */
  const frames = [];
  /** @type {(address: string | null | undefined, base: string) => string | null} */
  const resolve = (address, base) => {
    const url = address && !address.startsWith("#") ? URL.parse(address, base)?.href.split("#")[0] : null;
    return url && isWebAddress(url) && url.length <= LONGEST_ADDRESS ? url : null;
  };
  /** @type {(address: string | null | undefined, base: string) => void} */
  const note = (address, base) => {
    const url = resolve(address, base);
    if (url) addresses.add(url);
  };

  const elements = allElements(document);
  const pages = [document, ...elements.flatMap((element) => frameDocument(element) ?? [])];
  // The styles come first, in case the time or the room runs out.
  for (const element of elements) {
    const { sheet } = /** @type {HTMLLinkElement} */ (element);
    if (sheet && is(element, "link, style")) noteSheet(sheet, element.ownerDocument, note);
  }
  for (const element of elements) {
    const base = element.baseURI;
    if (is(element, "img")) note(/** @type {HTMLImageElement} */ (element).currentSrc, base);
    for (const [name, selector] of Object.entries(SOURCES)) {
      if (is(element, selector)) note(element.getAttribute(name) ?? element.getAttribute(`xlink:${name}`), base);
    }
    const style = getComputedStyle(element);
    for (const name of style.display === "none" ? [] : PICTURE_PROPERTIES) {
      for (const address of addressesIn(style.getPropertyValue(name))) note(address, base);
    }
    const url = is(element, "iframe, frame") && resolve(element.getAttribute("src"), base);
    const page = frameDocument(element);
    if (url && !page?.documentElement) unread.add(url);
    else if (url && page) {
      const body = new Blob([serializeDom({ page, personal: true })]);
      frames.push({ url, content_type: "text/html; charset=utf-8", body });
    }
  }
  // What styles loaded, such as the pictures of ::before, and all that unreadable style sheets use.
  for (const page of pages) {
    const entries = /** @type {PerformanceResourceTiming[]} */ (
      page.defaultView?.performance.getEntriesByType("resource")
    );
    for (const entry of entries ?? []) if (entry.initiatorType === "css") note(entry.name, page.baseURI);
  }
  return { frames, unread: [...unread], addresses: [...addresses] };
}

/**
 * A style sheet, those that it imports, and its fonts that are in use.
 * @type {(sheet: CSSStyleSheet, page: Document, note: (address: string | null, base: string) => void) => void}
 */
function noteSheet(sheet, page, note) {
  const base = sheet.href ?? page.baseURI;
  note(sheet.href, base);
  for (const rule of readableRules(sheet)) {
    const imported = /** @type {CSSImportRule} */ (rule).styleSheet;
    if (imported) noteSheet(imported, page, note);
    if (rule.type !== CSSRule.FONT_FACE_RULE) continue;
    const { style } = /** @type {CSSFontFaceRule} */ (rule);
    if (isInUse(style, page))
      note(addressesIn(style.getPropertyValue("src")).find((url) => !/\.eot/i.test(url)) ?? null, base);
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
