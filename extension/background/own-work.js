/** Reading what a person has sent. */

/** @import { SentWork } from "../../static/editor/types.js" */
/** @import { Account, Parcel, Person } from "../shared/types.js" */
import { callApi, listAll, LoginExpired } from "../shared/server.js";
import { recall } from "../shared/storage.js";

/** Sending waits for this answer, and must also work with the server down. */
const PATIENCE_MS = 3000;

export class OtherPerson extends Error {}

/**
 * Nothing goes out under another person's name, or to another server, whoever has logged in since the editor opened.
 * @param {Person} meant
 */
export async function accountOf({ server, person }) {
  const account = await recall("account");
  if (account && (account.server !== server || account.name !== person)) throw new OtherPerson();
  if (!account?.token) throw new LoginExpired();
  return account;
}

/** @type {(given: Person & {id: string}) => Promise<{score: number | null, score_hidden?: boolean}>} */
export async function scoreOf({ id, ...meant }) {
  const { score, score_hidden } = await callApi(await accountOf(meant), `segmentations/${id}`);
  return { score, score_hidden };
}

/** @type {(given: Person & {ids: string[]}) => Promise<(SentWork & {width: number})[]>} With its capture's width. */
export async function readSentWork({ ids, ...meant }) {
  const account = await accountOf(meant);
  const found = ids.map(async (id) => {
    const work = await callApi(account, `segmentations/${id}`, { timeout: PATIENCE_MS });
    const { width, view } = await callApi(account, `captures/${work.capture}`, { timeout: PATIENCE_MS });
    const { blocks, granularity, created_at: time } = work;
    return view.device === "desktop" ? [{ id, blocks, granularity, time, width }] : [];
  });
  return (await Promise.all(found)).flat();
}

/**
 * The id of the work that a parcel replaces. What has been through the outbox is known only by its granularity.
 * @type {(account: Account, parcel: Parcel) => Promise<string | null>}
 */
export async function replacedId(account, { replacing, upload: { page } }) {
  if (!replacing || replacing.id) return replacing?.id ?? null;
  const [pages, own] = await Promise.all([
    listAll(account, "pages", { url: page.url, collection: page.collection }),
    listAll(account, "me/segmentations", { url: page.url }),
  ]);
  const here = own.filter((work) => pages.some(({ id }) => id === work.page));
  return here.find(({ granularity }) => granularity === replacing.granularity)?.id ?? null;
}
