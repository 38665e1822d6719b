/** The background does what a page's script may not: it photographs the tab, and talks to the server. */

import { callApi, LoginExpired } from "../shared/server.js";
import { recall } from "../shared/storage.js";
import { takeNextPage } from "../shared/tasks.js";
import { discard, RETRY_ALARM, sendElsewhere, sendWaiting, submit, takePiece } from "./delivery.js";
import { photograph, showProgress } from "./tab.js";

/** @type {(id: string) => Promise<number | null>} */
async function scoreOf(id) {
  const account = await recall("account");
  return account ? (await callApi(account, `segmentations/${id}`)).score : null;
}

/**
 * @param {string} campaign
 * @param {chrome.runtime.MessageSender} sender
 * @returns {Promise<boolean>} False where the campaign has no page left.
 */
async function goToNextPage(campaign, sender) {
  const account = await recall("account");
  if (!account) throw new LoginExpired();
  const url = await takeNextPage(account, campaign);
  if (url) await chrome.tabs.update(sender.tab?.id, { url });
  return url !== null;
}

export const CALLS = {
  ...{ photograph, showProgress, scoreOf, goToNextPage },
  ...{ takePiece, submit, sendWaiting, sendElsewhere, discard },
};

chrome.runtime.onMessage.addListener(({ name, given }, sender, respond) => {
  /** @type {(given: any, sender: chrome.runtime.MessageSender) => unknown} */
  const call = CALLS[/** @type {keyof typeof CALLS} */ (name)];
  new Promise((resolve) => resolve(call(given, sender))).then(
    (result) => respond({ result }),
    (error) => respond({ error: String(error) }),
  );
  return true;
});
chrome.alarms.onAlarm.addListener(({ name }) => name === RETRY_ALARM && sendWaiting());
chrome.runtime.onStartup.addListener(() => sendWaiting());
chrome.runtime.onInstalled.addListener(() => sendWaiting());
