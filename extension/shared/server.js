/** Calls to the MoB server. They carry the token and never a cookie. */

/** @import { Problem } from "../../static/editor/types.js" */
/** @import { Account } from "./types.js" */
import { currentLanguage } from "./language.js";
import { recall, remember } from "./storage.js";

const TIMEOUT_MS = 15_000;
const WORTH_ANOTHER_TRY = new Set([408, 425, 429]);

/** The server is down or busy, or something else answers in its place. */
export class Unreachable extends Error {}

export class LoginExpired extends Error {}

export class Refused extends Error {
  /**
   * @param {(Problem & {field?: string})[]} problems
   * @param {number} [status]
   */
  constructor(problems, status) {
    super(problems.map((problem) => problem.message).join(" "));
    this.problems = problems;
    this.status = status;
  }
}

/**
 * @typedef {object} Call
 * @property {string} [method]
 * @property {object} [body] A form, or what to send as JSON.
 * @property {Record<string, string>} [headers]
 * @property {number} [timeout]
 */

/**
 * @param {string} address
 * @param {Call} [call]
 * @returns {Promise<{status: number, answer: any}>} The answer is null where it is not JSON.
 */
export async function request(address, { body, method = body ? "POST" : "GET", headers, timeout = TIMEOUT_MS } = {}) {
  const isJson = body && !(body instanceof FormData);
  const response = await fetch(address, {
    method,
    headers: {
      "Accept-Language": await currentLanguage(),
      ...(isJson && { "Content-Type": "application/json" }),
      ...headers,
    },
    body: isJson ? JSON.stringify(body) : body,
    credentials: "omit",
    redirect: "error",
    signal: AbortSignal.timeout(timeout),
  }).catch((cause) => {
    throw new Unreachable(address, { cause });
  });
  return { status: response.status, answer: await response.json().catch(() => null) };
}

/**
 * @param {Pick<Account, "server"> & Partial<Account>} caller A visitor has no token.
 * @param {string} path Below /api/v1/.
 * @param {Call} [call]
 * @returns {Promise<any>}
 */
export async function callApi({ server, token }, path, call = {}) {
  const headers = { ...(token && { Authorization: `Bearer ${token}` }), ...call.headers };
  const { status, answer } = await request(`${server}/api/v1/${path}`, { ...call, headers });
  if (status === 204 || (status < 300 && answer)) return answer;
  if (status === 401) {
    await expire(token);
    throw new LoginExpired();
  }
  const isRefusal = status < 500 && !WORTH_ANOTHER_TRY.has(status) && answer?.errors?.length;
  if (isRefusal) throw new Refused(answer.errors, status);
  // A proxy in front of the server words this refusal its own way.
  if (status === 413) throw new Refused([{ code: "too_large" }], status);
  throw new Unreachable(`${path} answered ${status}`);
}

/**
 * Every page of a list.
 * @type {(caller: Parameters<typeof callApi>[0], path: string, query?: Record<string, string>) => Promise<any[]>}
 */
export async function listAll(caller, path, query = {}) {
  const results = [];
  for (let search = `?${new URLSearchParams({ ...query, page_size: "500" })}`; search;) {
    const page = await callApi(caller, path + search);
    if (!Array.isArray(page.results)) throw new Unreachable(`${path} is no list`);
    results.push(...page.results);
    search = page.next ? new URL(page.next).search : "";
  }
  return results;
}

/** @param {Account["token"] | undefined} token */
async function expire(token) {
  const account = await recall("account");
  if (token && account?.token === token) await remember({ account: { ...account, token: null } });
}
