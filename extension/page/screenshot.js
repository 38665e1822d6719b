/** A picture of the whole page, with one pixel for each CSS pixel, put together from tiles. */

/** @import { Rect } from "../../static/editor/types.js" */
/** @import { Reading } from "./reading.js" */
import { nextFrame } from "../../static/capture/page-preparation.js";
import { allElements } from "../../static/capture/page-tree.js";
import { element } from "../../static/editor/ui/dom.js";
import { callBackground } from "../shared/background-calls.js";
import { Followers, follows } from "./followers.js";
import { scrollWindow } from "./scrolling.js";

/** Firefox photographs any part of a page. Chromium only photographs the window, so the page is scrolled. */
const TAKES_ANY_PART = chrome.runtime.getURL("").startsWith("moz-extension:");
const PART_HEIGHT = 4096;

/** Its message is the key of a text that tells the person what to do. */
export class ScreenshotError extends Error {}

/**
 * @param {Reading} reading The page must be at its top, as it was read.
 * @param {AbortSignal} signal
 */
export async function takeScreenshot(reading, signal) {
  const { width, height } = reading.layout;
  const canvas = element("canvas", { width: String(width), height: String(height) });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { alpha: false, willReadFrequently: true })
  );
  context.imageSmoothingQuality = "high";
  const followers = new Followers();
  try {
    for (let top = 0; top < height;) {
      signal.throwIfAborted();
      callBackground("showProgress", top / height);
      const { picture, covers } = await (TAKES_ANY_PART ? partAt(top, reading) : windowAt(top, reading, followers));
      // The last tile starts within the one before, which stays.
      context.save();
      context.beginPath();
      context.rect(0, top, width, height);
      context.clip();
      context.drawImage(picture.image, covers.x, covers.y, picture.width, picture.height);
      context.restore();
      picture.image.close();
      top = Math.floor(covers.y + covers.height);
    }
  } finally {
    followers.release();
    scrollWindow({ x: 0, y: 0 });
    callBackground("showProgress", null);
  }
  return canvas;
}

/**
 * @typedef {object} Tile
 * @property {{image: ImageBitmap, width: number, height: number}} picture With its size in CSS pixels.
 * @property {Rect} covers The part of the page that it shows, without scroll bars.
 */

/** @type {(top: number, reading: Reading) => Promise<Tile>} */
async function partAt(top, { layout }) {
  const covers = { x: 0, y: top, width: layout.width, height: Math.min(PART_HEIGHT, layout.height - top) };
  return { picture: { ...covers, image: await photograph(covers) }, covers };
}

/** @type {(top: number, reading: Reading, followers: Followers) => Promise<Tile>} */
async function windowAt(top, reading, followers) {
  if (Math.abs((visualViewport?.scale ?? 1) - 1) > 0.001) throw new ScreenshotError("capture_pinched");
  scrollWindow({ x: 0, y: top });
  const { clientWidth: width, clientHeight: height } = document.scrollingElement ?? document.documentElement;
  const covers = { x: 0, y: scrollY, width, height };
  // At a fractional device scale, the window can end a part of a pixel short of the page's end.
  if (covers.y + height > reading.layout.height - 1) covers.height++;
  if (covers.y + covers.height < top + 1 || covers.y > top + 1) throw new ScreenshotError("capture_moved");
  if (top) holdFollowers(reading, followers);
  await nextFrame();
  const image = await photograph();
  if (scrollY !== covers.y || width !== reading.layout.width) throw new ScreenshotError("capture_moved");
  // The window's size is rounded, so the device's own scale is the more exact where it applies.
  const isDeviceScale = Math.abs(image.width / devicePixelRatio - innerWidth) <= 1;
  const scale = isDeviceScale ? devicePixelRatio : image.width / innerWidth;
  return { picture: { image, width: image.width / scale, height: image.height / scale }, covers };
}

/** @type {(reading: Reading, followers: Followers) => void} */
function holdFollowers(reading, followers) {
  // Scrolling makes some elements follow that did not at the top. Those that did not show there are hidden.
  const now = allElements(document).filter((element) => {
    if (!follows(getComputedStyle(element).position)) return false;
    const { width, height } = element.getBoundingClientRect();
    return width * height > 0 || element.childElementCount > 0;
  });
  followers.hold(now, (element) => {
    const home = reading.followers.get(element) ?? reading.boxOf(element);
    return home && { x: home.x, y: home.y - scrollY };
  });
}

/** @param {Rect} [rect] */
async function photograph(rect) {
  const address = await callBackground("photograph", { rect });
  if (!address) throw new ScreenshotError("capture_left");
  // A page's CSP may forbid fetching a data address.
  const text = atob(address.slice(address.indexOf(",") + 1));
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return createImageBitmap(new Blob([bytes]));
}
