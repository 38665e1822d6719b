/** A picture of the whole page, with one pixel for each CSS pixel, put together from tiles. */

/** @import { Rect } from "../../static/editor/types.js" */
/** @import { Reading } from "./reading.js" */
import { nextFrame } from "../../static/capture/page-preparation.js";
import { allElements, isFollower, rootScroller } from "../../static/capture/page-tree.js";
import { element } from "../../static/editor/ui/dom.js";
import { callBackground } from "../shared/background-calls.js";
import { fromDataAddress } from "../shared/data-addresses.js";
import { Followers } from "./followers.js";
import { scrollWindow } from "./scrolling.js";
import { Stamp, STAMP_HEIGHT } from "./stamp.js";
import { watchTiles } from "./tile-watch.js";

/** Firefox photographs any part of a page. Chromium only photographs the window, so the page is scrolled. */
const TAKES_ANY_PART = chrome.runtime.getURL("").startsWith("moz-extension:");
const PART_HEIGHT = 4096;
/** After so many in a row, something covers the stamp. */
const MOST_RETAKES = 8;

/** Its message is the key of a text that tells the person what to do. */
export class ScreenshotError extends Error {}

/**
 * @typedef {object} Tile
 * @property {ImageBitmap} image
 * @property {number} scale Its pixels for each CSS pixel.
 * @property {number} top Where it starts on the page.
 * @property {number} end Where the part that can be used ends.
 */

/**
 * @param {Reading} reading The page must be at its top, as it was read.
 * @param {HTMLElement} overlay The body of the editor's frame.
 * @param {AbortSignal} signal
 * @param {boolean} persists Whether to go on once a box has moved. If not, the picture is then left unfinished.
 */
export async function takeScreenshot(reading, overlay, signal, persists) {
  const hasMovedBetween = watchTiles(reading);
  let hasMoved = false;
  const { width, height } = reading.layout;
  const canvas = element("canvas", { width: String(width), height: String(height) });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { alpha: false, willReadFrequently: true })
  );
  const scroller = TAKES_ANY_PART ? null : new WindowByWindow(reading, overlay);
  try {
    for (let done = 0; done < height && (persists || !hasMoved);) {
      signal.throwIfAborted();
      callBackground("showProgress", done / height);
      const { image, scale, top, end } = await (scroller?.tileAt(done) ?? partAt(done, reading));
      scroller?.rewind();
      hasMoved ||= hasMovedBetween(done, Math.floor(end));
      scrollWindow({ x: 0, y: scroller ? top : 0 });
      context.imageSmoothingQuality = scale > 2 ? "medium" : "low";
      // A tile starts within the one before, which stays.
      context.save();
      context.beginPath();
      context.rect(0, done, width, height);
      context.clip();
      context.drawImage(image, 0, top, image.width / scale, image.height / scale);
      context.restore();
      image.close();
      done = Math.floor(end);
    }
  } finally {
    scroller?.finish();
    callBackground("showProgress", null);
  }
  return { screenshot: canvas, hasMoved };
}

/** @type {(top: number, reading: Reading) => Promise<Tile>} */
async function partAt(top, { layout: { width, height } }) {
  const end = Math.min(top + PART_HEIGHT, height);
  const image = await photograph({ x: 0, y: top, width, height: end - top });
  return { image, scale: image.width / width, top, end };
}

class WindowByWindow {
  #followers = new Followers();
  #canSeeStamp = true;
  #reading;
  #stamp;

  /**
   * @param {Reading} reading
   * @param {HTMLElement} overlay
   */
  constructor(reading, overlay) {
    if (Math.abs((visualViewport?.scale ?? 1) - 1) > 0.001) throw new ScreenshotError("capture_pinched");
    this.#reading = reading;
    this.#stamp = new Stamp(overlay);
  }

  /** @type {(done: number) => Promise<Tile>} */
  async tileAt(done) {
    const { layout } = this.#reading;
    scrollWindow({ x: 0, y: done && done - STAMP_HEIGHT - 1 });
    const { clientWidth, clientHeight } = rootScroller();
    const top = scrollY;
    let end = done ? top + clientHeight : clientHeight - STAMP_HEIGHT - 1;
    // At a fractional device scale, the window can end a part of a pixel short of the page's end.
    if (end > layout.height - 1) end = layout.height;
    if (end < done + 1 || top > done) throw new ScreenshotError("capture_moved");
    if (top) this.#holdFollowers();
    this.#stamp.renew(done ? 0 : clientHeight - STAMP_HEIGHT);
    const picture = await this.#freshPicture();
    if (scrollY !== top || clientWidth !== layout.width) throw new ScreenshotError("capture_moved");
    return { ...picture, top, end };
  }

  /** Puts the page as it was read. */
  rewind() {
    this.#followers.release();
    scrollWindow({ x: 0, y: 0 });
  }

  finish() {
    this.#stamp.remove();
    this.rewind();
  }

  async #freshPicture() {
    for (let retakes = 0; ; retakes++) {
      await nextFrame();
      await nextFrame();
      const image = await photograph();
      // The window's size is rounded, so the device's own scale is the more exact where it applies.
      const isDeviceScale = Math.abs(image.width / devicePixelRatio - innerWidth) <= 1;
      const scale = isDeviceScale ? devicePixelRatio : image.width / innerWidth;
      this.#canSeeStamp &&= retakes < MOST_RETAKES;
      if (!this.#canSeeStamp || this.#stamp.isIn(image, scale)) return { image, scale };
      image.close();
    }
  }

  /** Scrolling makes some elements follow that did not at the top. Those that did not show there are hidden. */
  #holdFollowers() {
    this.#followers.hold(allElements().filter(isFollower), (element) => {
      const home = this.#reading.followers.get(element) ?? this.#reading.boxOf(element);
      return home && { x: home.x, y: home.y - scrollY };
    });
  }
}

/** @param {Rect} [rect] */
async function photograph(rect) {
  const address = await callBackground("photograph", { rect });
  if (!address) throw new ScreenshotError("capture_left");
  return createImageBitmap(fromDataAddress(address));
}
