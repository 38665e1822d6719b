/** Whether the repository has a page, its scores, and the person's own work on it. */

/** @import { Account } from "../shared/types.js" */
import { element } from "../../static/editor/ui/dom.js";
import { workAddress } from "../shared/addresses.js";
import { callApi, listAll } from "../shared/server.js";
import { action, help, line, link, notice, texts } from "./controls.js";

/**
 * @typedef {{granularity: number, contributors: number, best: number, mine: number | null, pending: boolean}} Score
 * @typedef {{id: string, capture: string, page: string, granularity: number}} OwnWork
 * @typedef {{id: string, collection: string, captures: string[], scores: Score[], own: OwnWork[]}} KnownPage
 */

/**
 * The page in each collection that has it.
 * @type {(caller: {server: string, token?: string | null}, url: string) => Promise<KnownPage[]>}
 */
export async function lookUp(caller, url) {
  const [pages, own] = await Promise.all([
    listAll(caller, "pages", { url }),
    caller.token ? listAll(caller, "me/segmentations", { url }) : [],
  ]);
  return Promise.all(
    pages.map(async (page) => ({
      ...page,
      scores: await listAll(caller, `pages/${page.id}/scores`),
      own: own.filter((work) => work.page === page.id),
    })),
  );
}

/**
 * @param {KnownPage[]} pages
 * @param {string} server
 * @param {Account | undefined} account
 * @param {() => void} redraw
 */
export async function showStanding(pages, server, account, redraw) {
  const names = await Promise.all(pages.map(({ collection }) => nameOf(collection, account?.token ? account : { server })));
  const shown = pages.map(({ captures, scores, own }, index) =>
    element(
      "div",
      { class: "repository" },
      line(
        element("strong", {}, texts("in_repository", { collection: names[index] })),
        ...captures.slice(0, 1).map((capture) => link(`${server}/captures/${capture}/`, texts("open_on_site"))),
      ),
      ...(scores.length ? [scoreTable(scores), help("scores")] : []),
      ...(account ? own.map((work) => ownLine(work, account, redraw)) : []),
    ),
  );
  return element(
    "div",
    {},
    ...(shown.length ? shown : [element("p", { class: "repository muted" }, texts("not_in_repository"))]),
  );
}

/** @type {(slug: string, caller: Parameters<typeof callApi>[0]) => Promise<string>} */
async function nameOf(slug, caller) {
  const collection = await callApi(caller, `collections/${slug}`).catch(() => null);
  return collection?.is_own ? texts("own_place") : (collection?.name ?? slug);
}

/** @param {Score[]} scores */
function scoreTable(scores) {
  const headings = [texts("granularity"), texts("people"), texts("score_global"), texts("score_own")];
  const rows = scores.map(({ granularity, contributors, best, mine, pending }) => {
    const figures = [contributors, best, mine].map((figure) => (pending ? "…" : String(figure ?? "–")));
    const cells = figures.map((figure) => element("td", {}, figure));
    return element("tr", {}, element("th", { scope: "row" }, String(granularity)), ...cells);
  });
  const head = element("tr", {}, ...headings.map((heading) => element("th", { scope: "col" }, heading)));
  return element("table", {}, element("thead", {}, head), element("tbody", {}, ...rows));
}

/** @type {(work: OwnWork, account: Account, redraw: () => void) => HTMLElement} */
function ownLine(work, account, redraw) {
  const takeBack = () => callApi(account, `segmentations/${work.id}`, { method: "DELETE" }).then(redraw);
  const ask = () => {
    const choices = line("", action("cancel", redraw), action("take_back_confirm", takeBack, "small danger"));
    shown.replaceWith(element("div", { class: "repository" }, notice("warning", texts("take_back_help")), choices));
    choices.querySelector("button")?.focus();
  };
  const shown = line(link(workAddress(account.server, work), texts("own_work", work)), action("take_back", ask));
  return shown;
}
