/** @import { CALLS } from "../background/main.js" */

/**
 * Calls one of the background's functions.
 * @template {keyof typeof CALLS} Name
 * @param {Name} name
 * @param {Parameters<(typeof CALLS)[Name]>[0]} [given]
 * @returns {Promise<Awaited<ReturnType<(typeof CALLS)[Name]>>>}
 */
export async function callBackground(name, given) {
  const { result, error } = await chrome.runtime.sendMessage({ name, given });
  if (error) throw new Error(error);
  return result;
}
