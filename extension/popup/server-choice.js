/** Which server the extension works with, and the browser's permission to reach it. */

import { element } from "../../static/editor/ui/dom.js";
import { isWebAddress } from "../shared/addresses.js";
import { listAll } from "../shared/server.js";
import { forget, recall, remember } from "../shared/storage.js";
import { action, field, form, line, link, texts } from "./controls.js";

/** @returns {Promise<string>} */
export async function currentServer() {
  return (await recall("server")) ?? (await (await fetch("/preset.json")).json()).server;
}

/** @param {string} server */
function accessTo(server) {
  const { protocol, host, hostname } = new URL(server);
  // Firefox's match patterns have no port.
  return { origins: [`${protocol}//${location.protocol === "moz-extension:" ? hostname : host}/*`] };
}

/** @param {string} server */
export const isAllowed = (server) => chrome.permissions.contains(accessTo(server));

/** @type {(server: string, onChange: () => void) => HTMLElement} */
export const serverLine = (server, onChange) =>
  line(link(`${server}/`, new URL(server).host), action("change_server", onChange, "link"));

/** @type {(server: string, onDone: () => void) => HTMLElement} */
export function serverForm(server, onDone) {
  const address = field(texts("server_address"), { name: "address", value: server, inputmode: "url" });
  const choose = async (/** @type {Record<string, string>} */ values) => {
    await switchTo(serverAt(values.address), server);
    onDone();
  };
  return element("section", {}, form("use_server", [address], choose), line("", action("cancel", onDone, "link")));
}

/**
 * An address as people type or paste it: with spaces, with no scheme, or that of some page of the site.
 * @param {string} typed
 */
function serverAt(typed) {
  const address = typed.trim();
  const scheme = /^(localhost|127\.|\[::1\])/i.test(address) ? "http://" : "https://";
  const url = URL.parse(address.includes("://") ? address : scheme + address);
  if (!url || !isWebAddress(url.href) || !/^[\w.:[\]-]+$/.test(url.host)) throw new Error(texts("server_invalid"));
  return url.origin;
}

/** @type {(chosen: string, before: string) => Promise<void>} */
async function switchTo(chosen, before) {
  // Asked first, while the click still counts. The browser's question may close the popup, so the choice is stored
  // without waiting for the answer.
  const asking = chrome.permissions.request(accessTo(chosen));
  if (chosen !== before) await Promise.all([remember({ server: chosen }), forget("collections", "collection", "task")]);
  const isUsable = await asking.then(async (granted) => {
    if (!granted) return null;
    return listAll({ server: chosen }, "collections").then(Boolean, () => false);
  });
  if (!isUsable) await remember({ server: before });
  const unused = isUsable ? before : chosen;
  // The preset server's permission is part of the package, and cannot be given back.
  if (accessTo(chosen).origins[0] !== accessTo(before).origins[0])
    await chrome.permissions.remove(accessTo(unused)).catch(() => {});
  if (!isUsable) throw new Error(isUsable === null ? texts("server_denied") : texts("server_silent"));
}
