/** The person's work that the server does not have yet. Opening the popup is one more try at sending it. */

/** @import { Account, Parcel } from "../shared/types.js" */
import { element } from "../../static/editor/ui/dom.js";
import { callBackground } from "../shared/background-calls.js";
import { audienceOf, destinationsAmong } from "../shared/destinations.js";
import { allParcels } from "../shared/outbox.js";
import { recall } from "../shared/storage.js";
import { action, line, link, notice, texts } from "./controls.js";
import { fetchCollections } from "./launcher.js";

/** @type {(account: Account | undefined, redraw: () => void) => HTMLElement} */
export function waitingSection(account, redraw) {
  const section = element("section");
  const isOwn = (/** @type {Parcel} */ parcel) => parcel.server === account?.server && parcel.person === account.name;
  const countWaiting = (/** @type {Parcel[]} */ parcels) => parcels.filter((parcel) => !parcel.refusal).length;
  const shown = allParcels();

  /** @returns {Promise<boolean>} Whether the server answered for any parcel. */
  async function tryAgain() {
    await callBackground("sendWaiting");
    // Compared with what is drawn, since the background may have sent a parcel by itself meanwhile.
    const isFewer = countWaiting(await allParcels()) < countWaiting(await shown);
    if (isFewer) redraw();
    return isFewer;
  }

  async function sendNow() {
    if (!(await tryAgain())) throw new Error(texts("unreachable"));
  }

  shown.then((parcels) => {
    if (!parcels.length) return;
    const canSend = Boolean(account?.token) && parcels.some((parcel) => isOwn(parcel) && !parcel.refusal);
    // What others left in this browser is counted, and not shown.
    const others = parcels.filter((parcel) => !isOwn(parcel));
    const owners = new Set(others.map(({ person, server }) => `${person} (${new URL(server).host})`));
    section.append(
      element("h2", {}, texts("waiting")),
      ...parcels.filter(isOwn).map((parcel) => parcelLine(parcel, /** @type {Account} */ (account), redraw)),
      ...[...owners].map((person) => element("p", { class: "muted" }, texts("waiting_for", { person }))),
      ...(canSend ? [line("", action("send_now", sendNow))] : []),
    );
    if (canSend) tryAgain();
  });
  return section;
}

/** @type {(parcel: Parcel, account: Account, redraw: () => void) => HTMLElement} */
function parcelLine({ key, upload: { page }, refusal }, account, redraw) {
  const reason = refusal?.map((problem) => problem.message ?? texts("too_large")).join(" ");
  return element(
    "div",
    {},
    line(
      link(page.url, page.title || page.url),
      action("discard", () => callBackground("discard", key).then(redraw)),
    ),
    ...(reason ? [notice("error", texts("refused", { reason }))] : []),
    ...(reason && account.token ? [otherDestination(key, account, redraw)] : []),
  );
}

/** @type {(key: string, account: Account, redraw: () => void) => HTMLElement} */
function otherDestination(key, account, redraw) {
  const group = element("div", { class: "elsewhere" });
  const known = fetchCollections(account).catch(async () => (await recall("collections")) ?? []);
  known.then((collections) => {
    const offered = destinationsAmong(collections, texts);
    const options = offered.map(({ slug, name }) => element("option", { value: slug }, name));
    const list = element("select", { "aria-label": texts("collection") }, ...options);
    const audience = element("p", { role: "status" });
    const tell = () => (audience.textContent = audienceOf(offered[list.selectedIndex], account.server, texts));
    list.addEventListener("change", tell);
    tell();
    const send = () => callBackground("sendElsewhere", { key, collection: list.value }).then(redraw);
    group.append(line(list, action("send_there", send)), audience);
  });
  return group;
}
