/** Opens and closes the editor in a tab, which the click on the toolbar has given the extension. */

/** @import { Account, Collection, Setup, Task } from "../shared/types.js" */
import { STYLE_SHEETS } from "../../static/editor/editor.js";
import { destinationsAmong, OWN_PLACE } from "../shared/destinations.js";
import { callApi, listAll } from "../shared/server.js";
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
  // The private place is listed only once it holds a page.
  if (!listed.some((collection) => collection.is_own)) listed.push(await callApi(account, `collections/${OWN_PLACE}`));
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
 * @param {Collection[]} known
 * @param {{collection?: string, isOwnWork?: boolean, granularity?: number, task?: Task,
 *   ownWork?: Setup["ownWork"]}} hints Where this page is.
 */
export async function openEditorIn(tabId, account, known, { task, ...others }) {
  const collections = destinationsAmong(known, texts, task?.collection);
  const named = (/** @type {string | undefined} */ wanted) => collections.find(({ slug }) => slug === wanted);
  const isInOwnPlace = known.some(({ slug, is_own: isOwn }) => isOwn && slug === others.collection);
  const [holder, last] = [named(isInOwnPlace ? OWN_PLACE : others.collection), named(await recall("collection"))];
  // That others have made an address public says nothing of what this person sees at it.
  const mayFollow = !holder?.public || others.isOwnWork || last?.public;
  const first = named(task?.collection) ?? (mayFollow ? holder : undefined) ?? last ?? collections[0];
  await callPage(tabId, "open", {
    ...{ server: account.server, person: account.name, language, messages, collections },
    styles: (await styles).join("\n"),
    collection: first.slug,
    granularity: task?.granularity ?? others.granularity ?? 0,
    task,
    ownWork: others.ownWork,
  });
}
