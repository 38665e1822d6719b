/** The background does what a page's script may not: it photographs the tab, and talks to the server. */

/** @import { Person } from "../shared/types.js" */
import { takeNextPage } from "../shared/tasks.js";
import { discard, RETRY_ALARM, sendElsewhere, sendWaiting, submit, takePiece } from "./delivery.js";
import { accountOf, readSentWork, scoreOf } from "./own-work.js";
import { photograph, showProgress } from "./tab.js";

/**
 * @param {Person & {campaign: string}} given
 * @param {chrome.runtime.MessageSender} sender
 * @returns {Promise<boolean>} False where the campaign has no page left.
 */
async function goToNextPage({ campaign, ...meant }, sender) {
  const url = await takeNextPage(await accountOf(meant), campaign);
  if (url) await chrome.tabs.update(sender.tab?.id, { url });
  return url !== null;
}

export const CALLS = {
  ...{ photograph, showProgress, scoreOf, readSentWork, goToNextPage },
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
// The popup may close too soon after a login to ask for this.
chrome.storage.local.onChanged.addListener(({ account }) => account?.newValue && sendWaiting());
