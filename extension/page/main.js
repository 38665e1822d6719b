/** What the popup calls in a page. */

/** @import { Setup } from "../shared/types.js" */
import { Reading } from "./reading.js";
import { scrollWindow } from "./scrolling.js";
import { Session } from "./session.js";

/** A page that keeps throwing the editor out gets its way in the end. The draft is kept. */
const MOST_COMEBACKS = 5;
const READ_AHEAD_MS = 20_000;
const UNANNOUNCED = { hadBlocks: false, wasSending: false };

/** @type {Session | null} */
let session = null;
/** @type {Reading | undefined} */
let readAhead;

export const isOpen = () => session !== null;

/** Reading the page is most of the work of opening the editor, so it is done while the person looks at the popup. */
export function prepare() {
  const seen = { x: scrollX, y: scrollY };
  scrollWindow({ x: 0, y: 0 });
  readAhead = new Reading(seen.y);
  scrollWindow(seen);
  setTimeout(() => (readAhead = undefined), READ_AHEAD_MS);
}

/**
 * @param {Setup} setup
 * @param {number} [comebacks]
 * @param {import("./session.js").Departure} [departure] Given when the page, and not the person, makes it open.
 */
export async function open(setup, comebacks = 0, departure = undefined) {
  close();
  const reopen = () => (comebacks < MOST_COMEBACKS ? open(setup, comebacks + 1, UNANNOUNCED) : close());
  const onLeft = (/** @type {import("./session.js").Departure} */ left) => open(setup, 0, left);
  const opened = (session = new Session(setup, { onClose: close, onEvicted: reopen, onLeft }, readAhead));
  readAhead = undefined;
  try {
    await opened.start(departure);
  } catch (error) {
    if (session !== opened) return;
    close();
    throw error;
  }
}

export function close() {
  session?.end();
  session = null;
}
