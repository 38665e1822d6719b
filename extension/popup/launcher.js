/** Opens and closes the editor in a tab, which the click on the toolbar has given the extension. */

/** @import { Account, Collection, Setup, Task } from "../shared/types.js" */
import { STYLE_SHEETS } from "../../static/editor/editor.js";
import { listAll } from "../shared/server.js";
import { recall, remember } from "../shared/storage.js";
import { language, messages, texts } from "./controls.js";

const SHEETS = [...STYLE_SHEETS.map((path) => `/static/editor/${path}`), "/page/overlay.css"];
const styles = Promise.all(SHEETS.map(async (path) => (await fetch(path)).text()));

/**
 * Calls a function of page/main.js. The first call loads the editor's modules.
 * @type {(tabId: number, name: "isOpen" | "prepare" | "open" | "close", given?: Setup) => Promise<unknown>}
 */
export async function callPage(tabId, name, given) {
  const [{ result }] = await chrome.scripting.executeScript({
    target: { tabId },
    injectImmediately: true,
    args: [name, JSON.stringify(given ?? null)],
    func: async (name, given) => {
      // A PDF, a picture or an XML file is no page to segment.
      if (!document.body || !/html/.test(document.contentType)) return null;
      const page = await import(chrome.runtime.getURL("page/main.js"));
      return { value: await page[name](JSON.parse(given)) };
    },
  });
  if (!result) throw new Error(texts("cannot_run"));
  return result.value;
}

/**
 * Asks the server for the collections with their labels, and keeps them for when it is down.
 * @param {Account} account
 * @returns {Promise<Collection[]>}
 */
export async function fetchCollections(account) {
  const [listed, labels] = await Promise.all([listAll(account, "collections"), listAll(account, "labels")]);
  const collections = listed.map((collection) => ({
    ...collection,
    labels: labels.filter(({ slug, retired }) => !retired && collection.labels.includes(slug)),
  }));
  await remember({ collections });
  return collections;
}

/**
 * @param {number} tabId
 * @param {Account} account
 * @param {Collection[]} collections
 * @param {{collection?: string, granularity?: number, task?: Task}} hints Where others have worked on this page.
 */
export async function openEditorIn(tabId, account, collections, { task, ...others }) {
  if (!collections.length) throw new Error(texts("no_collections"));
  const slugs = collections.map(({ slug }) => slug);
  const wanted = [task?.collection, others.collection, await recall("collection"), "default"];
  await callPage(tabId, "open", {
    ...{ server: account.server, person: account.name, language, messages, collections },
    styles: (await styles).join("\n"),
    collection: wanted.find((slug) => slug && slugs.includes(slug)) ?? slugs[0],
    granularity: task?.granularity ?? others.granularity ?? 0,
    task,
  });
}
