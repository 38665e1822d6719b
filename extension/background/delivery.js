/** Gets each confirmed upload to the server, once: it is stored first, and every try carries the same key. */

/** @import { Account, Outcome, Parcel } from "../shared/types.js" */
import { reasonNotCounted } from "../../static/editor/score.js";
import { fromDataAddress } from "../shared/data-addresses.js";
import { allParcels, dropParcel, keepParcel } from "../shared/outbox.js";
import { cleanAddress } from "../shared/secrets.js";
import { callApi, LoginExpired, Refused, Unreachable } from "../shared/server.js";
import { recall, remember } from "../shared/storage.js";
import { accountOf, OtherPerson, replacedId } from "./own-work.js";

export const RETRY_ALARM = "send-waiting";
const RETRY_MINUTES = 1;
const UPLOAD_TIMEOUT_MS = 280_000;
const KEEP_AWAKE_MS = 20_000;

/** The files of parcels that are still arriving, since a message holds only so much. */
const arriving = /** @type {Map<string, Blob[]>} */ (new Map());

/** @param {{transfer: string, part: string, dataAddress: string}} piece */
export function takePiece({ transfer, part, dataAddress }) {
  const name = `${transfer} ${part}`;
  arriving.set(name, [...(arriving.get(name) ?? []), fromDataAddress(dataAddress)]);
}

/**
 * @param {Omit<Parcel, "key" | "parts"> & {transfer: string, sizes: Record<string, number>}} given
 * @returns {Promise<Outcome>}
 */
export async function submit({ transfer, sizes, ...addressed }) {
  /** @type {Parcel} */
  const parcel = { ...addressed, key: `${Date.now()}-${crypto.randomUUID()}`, parts: {} };
  for (const [part, size] of Object.entries(sizes)) {
    parcel.parts[part] = new Blob(arriving.get(`${transfer} ${part}`));
    arriving.delete(`${transfer} ${part}`);
    if (parcel.parts[part].size !== size) throw new Error(`The part "${part}" did not arrive whole.`);
  }
  return inTurn(async () => {
    const superseded = (await allParcels()).filter((other) => supersedes(parcel, other));
    // What a dropped parcel was to replace must not go on counting.
    const { replacing, upload } = superseded.find((other) => other.replacing) ?? parcel;
    parcel.replacing = replacing && { ...replacing, id: upload.replaces ?? replacing.id };
    await keepParcel(parcel);
    await Promise.all(superseded.map(({ key }) => dropParcel(key)));
    await schedule();
    const outcome = await deliver(parcel);
    // The editor is open, and shows the refusal beside the draft.
    if (outcome.state === "refused") await dropParcel(parcel.key);
    return outcome;
  });
}

export function sendWaiting() {
  return inTurn(async () => {
    for (const parcel of await allParcels()) {
      if (!parcel.refusal) await deliverUnwatched(parcel);
    }
  });
}

/**
 * Sends a refused parcel to another collection, or once more to the same.
 * @param {{key: string, collection: string}} wanted
 */
export function sendElsewhere({ key, collection }) {
  return inTurn(async () => {
    const parcel = (await allParcels()).find((kept) => kept.key === key);
    if (!parcel?.refusal) return;
    const { page } = parcel.upload;
    const category = collection === page.collection ? page.category : "";
    // The key may stay, since the server has stored nothing under it.
    const upload = { ...parcel.upload, page: { ...page, collection, category }, replaces: undefined };
    const again = { ...parcel, upload, refusal: undefined };
    await keepParcel(again);
    await deliverUnwatched(again);
  });
}

/** @param {string} key */
export const discard = (key) => inTurn(() => dropParcel(key));

/** @param {Parcel} parcel No editor waits for the answer, so the popup tells of work that does not count. */
async function deliverUnwatched(parcel) {
  const outcome = await deliver(parcel);
  if (outcome.state !== "sent" || !outcome.notCounted) return;
  const { server, person, upload } = parcel;
  const told = { server, person, url: upload.page.url, title: upload.page.title, reason: outcome.notCounted };
  await remember({ notCounted: [...((await recall("notCounted")) ?? []), told] });
}

/**
 * A refusal is noted in the parcel, which then waits for the person.
 * @type {(parcel: Parcel) => Promise<Outcome>}
 */
async function deliver(parcel) {
  try {
    const account = await accountOf(parcel);
    const isUnsettled = parcel.replacing && parcel.upload.replaces === undefined;
    if (isUnsettled) await settle(parcel, await replacedId(account, parcel));
    const receipt = await post(account, parcel).catch(async (error) => {
      // The earlier work is in another collection or under another address, so this is new work.
      if (!(error instanceof Refused && error.problems[0].code === "cannot_replace")) throw error;
      await settle(parcel, null);
      return post(account, parcel);
    });
    await dropParcel(parcel.key);
    const { id, capture } = receipt;
    const hasReplaced = Boolean(parcel.upload.replaces);
    return { state: "sent", id, capture, hasReplaced, notCounted: reasonNotCounted(receipt) };
  } catch (error) {
    if (error instanceof Refused) {
      const { problems, status } = error;
      await keepParcel({ ...parcel, refusal: problems });
      // To somebody who is no longer a member, the collection is not there.
      const isForbidden = status === 403 || problems.some(({ field }) => field === "page.collection");
      return { state: isForbidden ? "forbidden" : "refused", problems };
    }
    if (error instanceof OtherPerson) return { state: "other_login" };
    if (error instanceof LoginExpired) return { state: "login" };
    if (error instanceof Unreachable) return { state: "offline" };
    throw error;
  }
}

/** @type {(parcel: Parcel, replaces: string | null) => Promise<unknown>} */
function settle(parcel, replaces) {
  parcel.upload = { ...parcel.upload, replaces };
  return keepParcel(parcel);
}

/** @type {(account: Account, parcel: Parcel) => Promise<any>} */
function post(account, { key, upload, parts }) {
  const body = new FormData();
  body.append("segmentation", JSON.stringify(upload));
  for (const [name, file] of Object.entries(parts)) body.append(name, file, name);
  return callApi(account, "segmentations", { body, headers: { "Idempotency-Key": key }, timeout: UPLOAD_TIMEOUT_MS });
}

/** @param {Parcel} parcel */
const subjectOf = ({ server, person, upload: { page } }) => JSON.stringify([server, person, cleanAddress(page.url)]);

/** @type {(parcel: Parcel, earlier: Parcel) => boolean} */
const supersedes = (parcel, earlier) =>
  subjectOf(parcel) === subjectOf(earlier) &&
  [parcel.upload.granularity, parcel.replacing?.granularity].includes(earlier.upload.granularity) &&
  (Boolean(earlier.refusal) || parcel.upload.page.collection === earlier.upload.page.collection);

/**
 * One change of the outbox at a time.
 * @type {<Result>(work: () => Promise<Result>) => Promise<Result>}
 */
async function inTurn(work) {
  // The browser stops a background that makes no call for 30 seconds, even during an upload.
  const awake = setInterval(() => chrome.runtime.getPlatformInfo(), KEEP_AWAKE_MS);
  try {
    return await navigator.locks.request("outbox", () => work().finally(schedule));
  } finally {
    clearInterval(awake);
  }
}

async function schedule() {
  const parcels = await allParcels();
  await chrome.action.setBadgeText({ text: parcels.length ? String(parcels.length) : "" });
  if (parcels.some(({ refusal }) => !refusal))
    await chrome.alarms.create(RETRY_ALARM, { periodInMinutes: RETRY_MINUTES });
  else await chrome.alarms.clear(RETRY_ALARM);
}
