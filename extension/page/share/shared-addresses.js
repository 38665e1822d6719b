/** What is shared of the addresses inside a page, which the person has not seen. */

/** @import { KnownSecrets } from "./known-secrets.js" */
import { isWebAddress } from "../../shared/addresses.js";
import {
  decoded,
  isSecretParameter,
  looksLikeKey,
  looksPersonal,
  looksRandom,
  nameAndValue,
} from "../../shared/secrets.js";

/** The parameters that say which page or picture is meant. All others go. */
const NAMING_PARAMETERS = new Set("id p page q v lang sort tab tag category title w h width height".split(" "));

/** @param {string} address */
function partsOf(address) {
  const { username, password, pathname, search, hash } = new URL(address);
  const isAnchor = !/[/!?&=]/.test(hash) && !looksLikeKey(decoded(hash));
  const parameters = `${search}&${isAnchor ? "" : hash}`.split(/[?#&/;]/).map((each) => nameAndValue(each)[1]);
  return [...[username, password, ...pathname.split(/[/;=]/)].map(decoded), ...parameters].filter(Boolean);
}

/**
 * The parts of a page's address that the shared one lacks.
 * @type {(original: string, shared: string) => string[]}
 */
export function partsLeftOut(original, shared) {
  const kept = new Set(partsOf(shared));
  return partsOf(original).filter((part) => !kept.has(part));
}

export class SharedAddresses {
  /** @type {Map<unknown, string>} */
  #files = new Map();
  /** @type {Map<string, boolean>} */
  #verdicts = new Map();
  #taken;
  #original;
  #shared;
  #leftOut;
  #secrets;

  /**
   * @param {string} original The page's own address.
   * @param {string} shared What stands for it.
   * @param {KnownSecrets} secrets
   */
  constructor(original, shared, secrets) {
    this.#original = new URL(original);
    this.#shared = new URL(shared);
    this.#leftOut = new Set(partsLeftOut(original, shared));
    this.#secrets = secrets;
    this.#taken = new Set([shared.split("#")[0]]);
  }

  /** @param {string} text */
  isSecret(text) {
    const verdict = this.#verdicts.get(text) ?? (looksRandom(text) || this.#secrets.occurIn(text));
    this.#verdicts.set(text, verdict);
    return verdict;
  }

  /** @type {(written: string, base: string) => string} */
  link(written, base) {
    const url = URL.parse(written, base);
    if (!url || !isWebAddress(url.href)) return /^(mailto|tel):/.exec(url?.href ?? "")?.[0] ?? "#";
    const [route] = url.hash.split(/[?&=]/);
    const place = route === url.hash || /^#[/!][^&=]*\?/.test(url.hash) ? route : "";
    const fragment = this.isSecret(decoded(place)) || decoded(place).split("/").some(looksLikeKey) ? "" : place;
    if (written.trim().startsWith("#")) return fragment || "#";
    const isOwn = url.href.split("#")[0] === this.#original.href.split("#")[0];
    return (isOwn ? this.#shared.href.split("#")[0] : this.#clean(url)) + fragment;
  }

  /**
   * The address under which a file is archived. No two files get the same.
   * @param {string} address
   * @param {unknown} [key] Tells apart files that have one address.
   */
  file(address, key = address) {
    let name = this.#files.get(key);
    if (name) return name;
    const clean = this.#clean(new URL(address));
    name = clean;
    for (let copy = 2; this.#taken.has(name); copy++) name = `${clean}${clean.includes("?") ? "&" : "?"}copy=${copy}`;
    this.#taken.add(name);
    this.#files.set(key, name);
    return name;
  }

  /** @param {URL} url */
  #clean({ origin, pathname, search }) {
    const steps = pathname.split("/").map((whole) => {
      const [step] = whole.split(";");
      const text = decoded(step);
      const isSecret = this.#leftOut.has(text) || this.isSecret(text) || looksLikeKey(text) || isSecretParameter(step);
      const extension = text.includes("@") ? "" : (/\.[a-z][a-z\d]{1,4}$/.exec(step)?.[0] ?? "");
      return isSecret ? `-${extension}` : step;
    });
    const parameters = search
      .slice(1)
      .split("&")
      .filter((parameter) => {
        const [name, value] = nameAndValue(parameter);
        const isKnown = this.#leftOut.has(value) || this.#secrets.occurIn(value);
        return NAMING_PARAMETERS.has(name) && !isKnown && !looksPersonal(value) && !isSecretParameter(parameter);
      });
    const site = origin === this.#original.origin ? this.#shared.origin : origin;
    return site + steps.join("/") + (parameters.length ? `?${parameters.join("&")}` : "");
  }
}
