/** The page in the tab: the button that opens the editor, and what the repository has of it. */

/** @import { Account, Task } from "../shared/types.js" */
import { element } from "../../static/editor/ui/dom.js";
import { isWebAddress, pageAddress } from "../shared/addresses.js";
import { cleanAddress } from "../shared/secrets.js";
import { pageRecord, recall } from "../shared/storage.js";
import { isTaskAt } from "../shared/tasks.js";
import { action, describe, link, notice, texts } from "./controls.js";
import { callPage, fetchCollections, openEditorIn } from "./launcher.js";
import { lookUp, showStanding } from "./standing.js";

/** A server that does not answer within this time is not waited for, if its collections are known. */
const PATIENCE_MS = 1500;

/**
 * @param {chrome.tabs.Tab | undefined} tab
 * @param {string} server
 * @param {Account | undefined} account
 * @param {Task | undefined} held
 * @param {() => void} redraw
 */
export function pageSection(tab, server, account, held, redraw) {
  const section = element("section", { "aria-label": texts("this_page") });
  if (!tab?.id || !tab.url || !isWebAddress(tab.url)) {
    section.append(notice("warning", texts("cannot_run")));
    return section;
  }
  const url = pageAddress(tab.url);
  const task = held && isTaskAt(held, url) ? held : undefined;
  const found = sharedAddress(url, account).then((shared) => lookUp(account ?? { server }, task?.url ?? shared));
  const [starter, standing] = [element("div"), element("div", { class: "repository muted" }, texts("asking"))];
  section.append(...(task ? [taskNote(task)] : []), starter, standing);
  startControls(tab.id, url, task, account, found).then((controls) => {
    starter.append(...controls);
    if (account?.token) starter.querySelector("button")?.focus();
  });
  found.then(
    async (pages) => standing.replaceWith(await showStanding(pages, server, account, redraw)),
    (error) => standing.replaceChildren(notice("warning", describe(error))),
  );
  return section;
}

/**
 * The server is asked about a page under the address that it would be sent with.
 * @type {(url: string, account: Account | undefined) => Promise<string>}
 */
async function sharedAddress(url, account) {
  const edited = account && (await pageRecord(account.server, account.name, url).get("shared"));
  return edited?.url ?? cleanAddress(url);
}

/**
 * @param {number} tabId
 * @param {string} url
 * @param {Task | undefined} task
 * @param {Account | undefined} account
 * @param {ReturnType<typeof lookUp>} found
 */
async function startControls(tabId, url, task, account, found) {
  // An expired login would only be told of the public collections.
  const fresh = account?.token ? fetchCollections(account) : Promise.reject(new Error(texts("expired")));
  const answers = Promise.allSettled([fresh, found]);
  const isOpen = await callPage(tabId, "isOpen").catch(() => null);
  if (isOpen === null) return [notice("warning", texts("cannot_run"))];
  if (!account) return [];
  if (isOpen) return [action("close_editor", () => callPage(tabId, "close").then(() => window.close()), "large")];
  callPage(tabId, "prepare").catch(() => {});

  const start = async () => {
    /** @type {Promise<undefined>} */
    const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    await Promise.race([answers, patience]);
    const pages = (await Promise.race([found.catch(() => null), patience])) ?? [];
    const page = pages.find(({ own }) => own.length) ?? pages.at(0);
    const busiest = page?.scores.toSorted((a, b) => b.contributors - a.contributors)[0];
    const granularity = (page?.own[0] ?? busiest)?.granularity;
    const ownWork = { url, ids: page?.own.map(({ id }) => id) ?? [] };
    const hints = { task, collection: page?.collection, isOwnWork: Boolean(page?.own.length), granularity, ownWork };
    await openEditorIn(tabId, account, (await recall("collections")) ?? (await fresh), hints);
    window.close();
  };
  return [action("segment", start, "primary large")];
}

/** @param {Task} task */
function taskNote({ name, granularity, editorUrl }) {
  const text = `${texts("task", { campaign: name, granularity })} ${texts("task_if_changed")} `;
  return notice("", text, link(editorUrl, texts("task_on_site")));
}
