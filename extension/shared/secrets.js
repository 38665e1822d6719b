/** The one rule for what looks like a secret, and an address without any. */

import { isWebAddress, pageAddress } from "./addresses.js";

const LONGEST_ADDRESS = 2000;
const SECRET_NAME = new RegExp(
  "token|secret|passw|passcode|credential|signature|sess(ion)?_?(id|key)|(api|access|auth|private)_?key|" +
    "(auth|access|reset|login|verify|verification|confirm|confirmation|activation|security|recovery)_?(code|key)|" +
    "csrf|xsrf|saml|(^|_)(o?auth|authorization|bearer|jwt|nonce|otp|pass|pin|pwd?|session|sid|sig|hmac)(_|$)",
);
/** These also name ordinary things, as in `?state=Ohio` and `?code=404`. */
const DOUBTFUL_NAME = /(^|_)(code|key|state|ticket|hash|invite|invitation|reset|verify|confirm|magic)$/;
const ORDINARY_VALUE = /^(.{0,5}|[A-Z]?[a-z]{1,15}([ _-][A-Z]?[a-z]{1,15})?)$/;
/** Without these, the address would be another page's. */
const IDENTITY_NAME = new RegExp(
  "(^|_)(id|uuid|guid|list|sku|slug|title|query|search|keywords?)$|^(q|v)$|" +
    "^(product|item|article|model|part|course|category|country|postal|zip)_?(code|key)$",
);
const MAIL_ADDRESS = /[^\s@/]@[^\s@/]+\.(?!(png|jpe?g|gif|webp|avif|svg|css|js|woff2?|ttf)\b)[a-z]{2,}(?![\w.-])/i;
const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;
const SIGNED_TOKEN = /eyJ[\w-]{8,}|\b(sk|pk|rk|gh[opsu]|xox[a-z]|glpat)[_-](?=[\w-]*\d)[\w-]{12,}|\bAKIA[A-Z0-9]{12}/;

/**
 * Whether a text holds a run of characters that no person would have chosen.
 * @param {string} text
 */
export function looksRandom(text) {
  return SIGNED_TOKEN.test(text) || UUID.test(text) || hasRandomRun(text);
}

/** @param {string} text */
function hasRandomRun(text) {
  return (text.match(/[\w+/-]{16,}/g) ?? []).some((run) => {
    const words = run.split(/[_+/-]/);
    if (words.some((word) => word.length >= 16 && /\d/.test(word) && /[a-z]/i.test(word))) return true;
    // Words change between letters, capitals and digits far less often.
    return turnsIn(run) >= Math.max(5, run.length / 4);
  });
}

/** @param {string} run */
const turnsIn = (run) => run.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;

/** @param {string} value Of an address. */
export const looksPersonal = (value) => looksRandom(value) || /\d{16}/.test(value) || MAIL_ADDRESS.test(value);

/** @param {string} step Of a path, where short codes also open doors. */
export function looksLikeKey(step) {
  const isCode = (/** @type {string} */ word) => /[A-Z]/.test(word) && /\d/.test(word) && turnsIn(word) >= 4;
  return looksPersonal(step) || (step.match(/[A-Za-z\d]{8,}/g) ?? []).some(isCode);
}

/** @param {string} step A slug such as `sk-telecom-results-2024` only starts like a token. */
const isSignedStep = (step) => /\beyJ[\w-]{8}/.test(step) || (SIGNED_TOKEN.test(step) && hasRandomRun(step));

/** @param {string} text */
export function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * @param {string} parameter As it is written: `name=value`, or a value alone.
 * @returns {[string, string]}
 */
export function nameAndValue(parameter) {
  const [, name = "", value] = /** @type {string[]} */ (/^(?:([^=]*)=)?(.*)$/s.exec(parameter.replaceAll("+", " ")));
  return [decoded(name), decoded(value)];
}

/** @type {(parameter: string) => boolean} */
export function isSecretParameter(parameter) {
  const [written, value] = nameAndValue(parameter);
  const name = written
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/[^a-z\d]+/gi, "_")
    .toLowerCase();
  if (SECRET_NAME.test(name) || SIGNED_TOKEN.test(value) || looksRandom(written)) return true;
  // A value may be an address with parameters of its own.
  if (/\/\/[^/]*:[^/]*@/.test(value) || value.split(/[?&#;]/).slice(1).some(isSecretParameter)) return true;
  if (IDENTITY_NAME.test(name)) return false;
  return looksRandom(value) || (DOUBTFUL_NAME.test(name) && !ORDINARY_VALUE.test(value));
}

/**
 * A page's address as the server may know it. What stays is spelt as it was.
 * @param {string} address
 */
export function cleanAddress(address) {
  const url = new URL(pageAddress(address));
  /** @type {(query: string) => string} */
  const cleanQuery = (query) =>
    query
      .split("&")
      .filter((parameter) => !isSecretParameter(parameter))
      .join("&");
  /** @type {(path: string) => string} */
  const cleanPath = (path) =>
    path
      .replace(/[;&]([^;&/]*)|(?<=[/!])([^;&/]*=[^;&/]*)/g, (whole, later, first) =>
        isSecretParameter(later ?? first) ? "" : whole,
      )
      .replace(/[^/!]+/g, (step) => (isSignedStep(decoded(step)) ? "-" : step));
  url.pathname = cleanPath(url.pathname);
  url.search = cleanQuery(url.search.slice(1));
  // A login's answer may follow a route as a second fragment.
  const [, route, query] = /** @type {string[]} */ (/^#?([^?#]*)\??([^#]*)/.exec(url.hash));
  url.hash = [cleanPath(route), cleanQuery(query)].filter(Boolean).join("?");
  return url.href;
}

/**
 * Whether the person should look at an address again, which cleaning would change or leave with something random.
 * @param {string} address
 */
export function mayHoldSecret(address) {
  const { pathname, search, hash } = new URL(address);
  const parts = (pathname + search + hash).split(/[/?#&;=]/);
  return cleanAddress(address) !== address || parts.map(decoded).some(looksLikeKey);
}

/**
 * What a person typed as a page's address, or null where it is none.
 * @param {string} typed
 */
export function typedAddress(typed) {
  const url = /^https?:\/\/[^\s/]+(\/|$|[?#])/i.test(typed.trim()) ? URL.parse(typed.trim()) : null;
  return url && isWebAddress(url.href) && url.href.length <= LONGEST_ADDRESS ? pageAddress(url.href) : null;
}
