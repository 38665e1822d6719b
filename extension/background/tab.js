/** What the background does to the tab that asks. */

/** @import { Rect } from "../../static/editor/types.js" */

/** Chromium allows two photographs a second. */
const QUOTA_MESSAGE = /MAX_CAPTURE_VISIBLE_TAB/;
const QUOTA_PAUSE_MS = 50;

/**
 * The window as a PNG's data address, or in Firefox any part of the page.
 * @param {{rect?: Rect}} wanted
 * @param {chrome.runtime.MessageSender} sender
 * @returns {Promise<string | null>} Null where another tab has come to the front.
 */
export async function photograph({ rect }, sender) {
  const current = () => chrome.tabs.get(sender.tab?.id ?? -1);
  for (let tab = await current(); tab.active; tab = await current()) {
    try {
      // Firefox multiplies the scale by the tab's zoom.
      const part = rect && { rect, scale: 1 / (await chrome.tabs.getZoom(tab.id)) };
      const picture = await chrome.tabs.captureVisibleTab(tab.windowId, { format: "png", ...part });
      return (await current()).active ? picture : null;
    } catch (error) {
      if (!QUOTA_MESSAGE.test(String(error)) && (await current()).active) throw error;
      await new Promise((resolve) => setTimeout(resolve, QUOTA_PAUSE_MS));
    }
  }
  return null;
}

/**
 * On the toolbar's button, because anything on the page would be in the screenshot.
 * @param {number | null} share From 0 to 1, or null when done.
 * @param {chrome.runtime.MessageSender} sender
 */
export function showProgress(share, sender) {
  const text = /** @type {string} */ (share === null ? null : `${Math.round(share * 100)}%`);
  return chrome.action.setBadgeText({ tabId: sender.tab?.id, text });
}
