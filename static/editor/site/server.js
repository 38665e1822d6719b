/** The editor's requests. Each names the person who opened it, because another may have logged in since. */

/** @import { Submission } from "../types.js" */
/** @import { Setup } from "./main.js" */
import { SendError } from "../editor.js";

const TIMEOUT_MS = 10_000;
const SEND_TIMEOUT_MS = 60_000;
/** Browsers let requests of 64 kB in all outlive their page. */
const KEEPALIVE_BYTES = 60_000;

export class LoginExpired extends Error {}

export class OtherPerson extends Error {}

/**
 * @typedef {object} Receipt
 * @property {string} id
 * @property {number} granularity
 * @property {{code: string, message: string}[]} [warnings]
 * @property {string[]} [assisted_by]
 * @property {string} [redirect]
 */

/** @type {(address: string) => Promise<any>} */
export async function read(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response.json();
}

/**
 * @param {Setup} setup
 * @param {string} address
 * @param {{body?: object, headers?: Record<string, string>, timeout?: number, keepalive?: boolean}} [call]
 * @returns {Promise<any>}
 */
export async function request(setup, address, { body, headers, timeout = TIMEOUT_MS, keepalive = false } = {}) {
  const token = document.cookie.split("; ").find((cookie) => cookie.startsWith(`${setup.csrfCookie}=`));
  const text = body && JSON.stringify(body);
  const response = await fetch(address, {
    method: body ? "POST" : "GET",
    headers: {
      "MoB-Person": encodeURIComponent(setup.username),
      ...(body && { "Content-Type": "application/json", "X-CSRFToken": token?.split("=")[1] ?? "" }),
      ...headers,
    },
    body: text,
    keepalive: keepalive && (text?.length ?? 0) < KEEPALIVE_BYTES,
    redirect: "manual",
    signal: AbortSignal.timeout(timeout),
  }).catch(() => {
    throw new SendError([{ code: "offline" }]);
  });
  // The API answers 401, where a page's view redirects to the login.
  if (response.status === 401 || response.type === "opaqueredirect") throw new LoginExpired();
  if (response.status === 204) return null;
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  if (answer?.errors?.[0]?.code === "other_person") throw new OtherPerson(answer.errors[0].message);
  throw new SendError(answer?.errors?.length ? answer.errors : [{ code: "not_sent" }]);
}

/** @type {(setup: Setup, submission: Submission, replaces: string | undefined) => Promise<Receipt>} */
export function upload(setup, { blocks, granularity, seconds, key }, replaces) {
  const body = { capture: setup.capture.id, granularity, blocks, seconds, replaces };
  return request(setup, setup.addresses.send, { body, headers: { "Idempotency-Key": key }, timeout: SEND_TIMEOUT_MS });
}
