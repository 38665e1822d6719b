/** Reads a page's resources again, from the browser's cache, for its archive. */

/** @import { Shown } from "./resource-survey.js" */
import { element } from "../../static/editor/ui/dom.js";
import { isWebAddress } from "../shared/addresses.js";
import { surveyResources } from "./resource-survey.js";
import { literalsIn, parseCss } from "./share/css-text.js";
import { fileAddress } from "./share/frozen-page.js";

/** @typedef {{url: string, content_type: string, body: Blob}} Resource */

export const MOST_RESOURCES = 2000;
const MOST_BYTES = 40 * 2 ** 20;
const READ_MS = 5000;
const READERS = 8;
/** These may be a login page or the person's data. */
const NOT_FOR_SHOW = /html|json|script/i;

/**
 * Only the bodies and their media types are kept, so no cookie or other header is.
 * @returns {Promise<Map<string, Blob | string | null>>} By address. A style sheet is text, and null is unread.
 */
export async function readResources() {
  const found = [...surveyResources()];
  const waiting = found.slice(0, MOST_RESOURCES);
  /** @type {Map<string, Blob | string | null>} */
  const read = new Map(found.map(([url]) => [url, null]));
  const signal = AbortSignal.timeout(READ_MS);
  let room = MOST_BYTES;

  /**
   * Only its text tells what another origin's sheet imports.
   * @type {(url: string, text: string) => void}
   */
  function takeSheet(url, text) {
    read.set(url, text);
    for (const { head } of text.includes("@import") ? parseCss(text) : []) {
      const imported = head.startsWith("@import") ? fileAddress(literalsIn(head).addresses[0] ?? "", url) : "";
      if (!isWebAddress(imported) || read.has(imported) || read.size >= MOST_RESOURCES) continue;
      read.set(imported, null);
      waiting.push([imported, {}]);
    }
  }

  async function reader() {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const [url, shown] = next;
      const fetched = await fetchAgain(url, room, signal).catch(() => null);
      const body = fetched ?? (await copyOf(shown, signal).catch(() => null));
      if (!body || body.size > room) continue;
      room -= body.size;
      const [type] = body.type.split(";");
      if (shown.sheet || type === "text/css") takeSheet(url, await textOf(body));
      else if (!type.startsWith("text/") || shown.isFont) read.set(url, body.slice(0, body.size, type.slice(0, 200)));
    }
  }

  await Promise.all(Array.from({ length: READERS }, reader));
  return read;
}

/** @param {Blob} sheet */
async function textOf(sheet) {
  const text = await sheet.text();
  const [, named] = /charset="?([\w-]+)/.exec(sheet.type) ?? /^@charset "([\w-]+)"/.exec(text) ?? [];
  try {
    return named ? new TextDecoder(named).decode(await sheet.arrayBuffer()) : text;
  } catch {
    // No browser knows that encoding.
    return text;
  }
}

/** @type {(url: string, room: number, signal: AbortSignal) => Promise<Blob | null>} */
async function fetchAgain(url, room, signal) {
  const response = await fetch(url, { cache: "force-cache", signal });
  const type = response.headers.get("Content-Type") ?? "";
  if (!response.ok || NOT_FOR_SHOW.test(type) || Number(response.headers.get("Content-Length")) > room) return null;
  // A blob takes no type with other letters than ASCII.
  return new Blob([await response.blob()], { type: type.replace(/[^ -~]/g, "") });
}

/**
 * What the page itself holds. In Firefox, its CSP can forbid the extension to fetch. Another origin's content throws.
 * @type {(shown: Shown, signal: AbortSignal) => Promise<Blob | null>}
 */
async function copyOf({ sheet, image }, signal) {
  if (sheet) {
    const rules = Array.from(sheet.cssRules, (rule) => `${rule.cssText}\n`);
    return new Blob(rules, { type: "text/css; charset=utf-8" });
  }
  if (!image?.naturalWidth || signal.aborted) return null;
  const canvas = element("canvas", { width: String(image.naturalWidth), height: String(image.naturalHeight) });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
