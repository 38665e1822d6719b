/** Reads a page's resources again, from the browser's cache, for its archive. */

/** @import { Shown } from "./resource-survey.js" */
import { serializeDom } from "../../static/capture/dom-serializer.js";
import { element } from "../../static/editor/ui/dom.js";
import { surveyResources } from "./resource-survey.js";

/** @typedef {{url: string, content_type: string, body: Blob}} Resource */

const MOST_RESOURCES = 2000;
const MOST_BYTES = 40 * 2 ** 20;
const READ_MS = 5000;
const READERS = 8;
/** These may be a login page or the person's data. */
const NOT_FOR_SHOW = /html|json|script/i;

/**
 * Only the bodies and their types are kept, so no cookie or other header is.
 * @returns {Promise<{resources: Resource[], unread: string[]}>}
 */
export async function readResources() {
  const found = [...surveyResources()];
  const waiting = found.slice(0, MOST_RESOURCES);
  const unread = found.slice(MOST_RESOURCES).map(([url]) => url);
  /** @type {Resource[]} */
  const resources = [];
  const signal = AbortSignal.timeout(READ_MS);
  let room = MOST_BYTES;

  async function reader() {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const [url, shown] = next;
      // A frame is never asked for again: its server's answer may hold form values.
      const fetched = "frame" in shown ? null : await fetchAgain(url, room, signal).catch(() => null);
      const body = fetched ?? (await copyOf(shown, signal).catch(() => null));
      if (body && body.size <= room) {
        room -= body.size;
        resources.push({ url, content_type: body.type.slice(0, 200), body });
      } else unread.push(url);
    }
  }

  await Promise.all(Array.from({ length: READERS }, reader));
  return { resources, unread: unread.sort().slice(0, MOST_RESOURCES) };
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
async function copyOf({ frame, sheet, image }, signal) {
  if (frame) return new Blob([serializeDom({ page: frame, personal: true })], { type: "text/html; charset=utf-8" });
  if (sheet) {
    const rules = Array.from(sheet.cssRules, (rule) => `${rule.cssText}\n`);
    return new Blob(rules, { type: "text/css; charset=utf-8" });
  }
  if (!image?.naturalWidth || signal.aborted) return null;
  const canvas = element("canvas", { width: String(image.naturalWidth), height: String(image.naturalHeight) });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
