/** A campaign's queue: taking its next page, and knowing that page again in a tab. */

/** @import { Account, Task } from "./types.js" */
import { isWebAddress, pageAddress } from "./addresses.js";
import { callApi } from "./server.js";
import { forget, recall, remember } from "./storage.js";

/**
 * Leases the campaign's next page, or renews the lease of the one in hand.
 * @type {(account: Account, campaign: string) => Promise<string | null>} Where to segment it. Null when none is left.
 */
export async function takeNextPage(account, campaign) {
  const next = await callApi(account, `campaigns/${campaign}/next`, { method: "POST" });
  await forget("task");
  if (!next) return null;
  const editorUrl = `${account.server}${new URL(next.editor_url).pathname}`;
  // An uploaded file or an imported page has no live address, and only the site gives training's feedback.
  if (!isWebAddress(next.url) || new URL(next.url).hostname.endsWith(".invalid") || next.training) return editorUrl;
  const { capture, collection, granularity } = next;
  const [{ name, guidelines }, layout] = await Promise.all([
    callApi(account, `campaigns/${campaign}`),
    callApi(account, `captures/${capture}/layout`).catch(() => null),
  ]);
  const url = pageAddress(next.url);
  const landing = isWebAddress(layout?.url) ? pageAddress(layout.url) : url;
  await remember({
    task: { campaign, name, guidelines, capture, url, landing, collection, granularity, editorUrl, isSent: false },
  });
  return url;
}

/** @type {(task: Task, url: string | undefined) => boolean} */
export const isTaskAt = (task, url) => url === task.url || url === task.landing;

/**
 * @param {Account} account
 * @param {Task} task
 * @param {string} [reason] Reports the page as broken. With none, it is only skipped.
 */
export async function giveBack(account, { campaign, capture }, reason) {
  const path = `campaigns/${campaign}/pages/${capture}`;
  if (reason === undefined) await callApi(account, `${path}/skip`, { method: "POST" });
  else await callApi(account, `${path}/report`, { body: { reason } });
  await forget("task");
}

/** @param {Task} task */
export async function markSent({ capture }) {
  const held = await recall("task");
  // Another tab may have gone on to the next page.
  if (held?.capture === capture) await remember({ task: { ...held, isSent: true } });
}
