/** Keeping a wrapper's page current without a reload: sending a change, and taking over the parts that differ. */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const workbench = byId("workbench");

/** @type {Promise<unknown>} */
let lastRequest = Promise.resolve();

/**
 * @param {string} name Of a text that the page holds in the reader's language.
 * @returns {string}
 */
export const text = (name) => byId("texts").dataset[name] ?? "";

/**
 * @param {HTMLElement} place
 * @param {string} message Empty hides it.
 */
export function say(place, message) {
  place.textContent = message;
  place.hidden = !message;
}

/**
 * A part with the same version stays, and with it its picture and what is scrolled or ticked in it.
 * @param {Document} fresh
 */
function takeOver(fresh) {
  const focused = document.activeElement?.id;
  const scrolled = [...workbench.querySelectorAll("[data-scrolls]")].map((each) => ({
    id: each.id,
    left: each.scrollLeft,
    top: each.scrollTop,
  }));
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-part]"))) {
    const next = fresh.getElementById(part.id);
    if (!next || (part.dataset.part && part.dataset.part === next.dataset.part)) continue;
    // The element itself stays, so that a screen reader hears a live region change.
    part.dataset.part = next.dataset.part;
    part.replaceChildren(...next.childNodes);
  }
  workbench.dispatchEvent(new Event("refreshed"));
  for (const { id, left, top } of scrolled) document.getElementById(id)?.scrollTo(left, top);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * @param {string} address
 * @param {RequestInit} options
 * @returns {Promise<string>} Why it failed. Empty if it did not.
 */
async function request(address, options) {
  let response, body;
  try {
    response = await fetch(address, { ...options, cache: "no-store", headers: { "X-Requested-With": "fetch" } });
    body = await response.text();
  } catch {
    return text("offline");
  }
  if (response.status === 400 && response.headers.get("Content-Type")?.startsWith("text/plain")) return body;
  if (response.status >= 500) return text("offline");
  if (!response.ok || new URL(response.url).pathname !== location.pathname) return text("refused");
  const fresh = new DOMParser().parseFromString(body, "text/html");
  history.replaceState(null, "", response.url);
  if (fresh.getElementById(workbench.id)) takeOver(fresh);
  else location.reload(); // Its job runs again.
  return "";
}

/**
 * Requests go one after another, so that an older answer never replaces a newer one.
 * @param {() => Promise<string>} work
 */
function inTurn(work) {
  const done = lastRequest.then(async () => {
    workbench.ariaBusy = "true";
    try {
      return await work();
    } finally {
      workbench.ariaBusy = "false";
    }
  });
  lastRequest = done.catch(() => {});
  return done;
}

/**
 * @param {Record<string, string>} change
 * @returns {Promise<string>} Why it was not saved. Empty if it was.
 */
export function save(change) {
  const token = /** @type {HTMLInputElement} */ (workbench.querySelector("[name=csrfmiddlewaretoken]")).value;
  const body = new URLSearchParams({ ...change, csrfmiddlewaretoken: token });
  return inTurn(() => request(workbench.dataset.edit + location.search, { method: "POST", body }));
}

/**
 * Shows another page's screenshot, and keeps that in the address.
 * @param {string} capture
 * @returns {Promise<string>} Why it failed. Empty if it did not.
 */
export function showCapture(capture) {
  return inTurn(() => {
    const address = new URL(location.href);
    address.searchParams.set("capture", capture);
    return request(address.href, {});
  });
}

/**
 * @param {string} key The name under which a field was learned. It stays while the field is renamed.
 * @returns {HTMLElement | null} Its line in the list of fields, which holds what the page knows of it.
 */
export const fieldLine = (key) => byId("field-lines").querySelector(`[data-field="${CSS.escape(key)}"]`);
