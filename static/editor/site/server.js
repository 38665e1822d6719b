/** @import { Submission } from "../types.js" */
/** @import { Setup } from "./main.js" */
import { SendError } from "../editor.js";

const SEND_TIMEOUT_MS = 60_000;

export class LoginExpired extends Error {}

/** @type {(address: string) => Promise<any>} */
export async function read(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response.json();
}

/**
 * @param {Setup} setup
 * @param {Submission} submission
 * @returns {Promise<{id: string, granularity: number, redirect?: string}>}
 */
export async function upload(setup, { blocks, granularity, seconds, key }) {
  const token = document.cookie.split("; ").find((cookie) => cookie.startsWith(`${setup.csrfCookie}=`));
  const response = await fetch(setup.addresses.send, {
    method: "POST",
    headers: { "Content-Type": "application/json", "Idempotency-Key": key, "X-CSRFToken": token?.split("=")[1] ?? "" },
    body: JSON.stringify({ capture: setup.capture.id, granularity, blocks, seconds }),
    redirect: "manual",
    signal: AbortSignal.timeout(SEND_TIMEOUT_MS),
  }).catch(() => {
    throw new SendError([{ code: "offline" }]);
  });
  // The API answers 401, where a page's view redirects to the login.
  if (response.status === 401 || response.type === "opaqueredirect") throw new LoginExpired();
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw new SendError(answer?.errors?.length ? answer.errors : [{ code: "not_sent" }]);
}
