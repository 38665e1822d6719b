/** What the popup calls in a page. */

/** @import { Setup } from "../shared/types.js" */
import { Session } from "./session.js";

/** A page that keeps throwing the editor out gets its way in the end. The draft is kept. */
const MOST_COMEBACKS = 5;

/** @type {Session | null} */
let session = null;

export const isOpen = () => session !== null;

/**
 * @param {Setup} setup
 * @param {number} [comebacks]
 */
export async function open(setup, comebacks = 0) {
  close();
  const reopen = () => (comebacks < MOST_COMEBACKS ? open(setup, comebacks + 1) : close());
  session = new Session(setup, { onClose: close, onEvicted: reopen });
  try {
    await session.start();
  } catch (error) {
    close();
    throw error;
  }
}

export function close() {
  session?.end();
  session = null;
}
