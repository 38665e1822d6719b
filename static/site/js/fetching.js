/** Fetching a part of a page from the server. */

/**
 * @param {string} address
 * @returns {Promise<Document | null>} Null while the server cannot be reached or refuses.
 */
export async function fetchDocument(address) {
  const text = await fetchText(address);
  return text === null ? null : new DOMParser().parseFromString(text, "text/html");
}

/**
 * @param {string} address
 * @returns {Promise<string | null>} As `fetchDocument`. It waits for a large page.
 */
export async function fetchText(address) {
  try {
    let response = await fetch(address, { cache: "no-store" });
    while (response.status === 202) {
      await pause(1000 * Number(response.headers.get("Retry-After") ?? 2));
      response = await fetch(address, { cache: "no-store" });
    }
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}

/**
 * @param {string} address
 * @returns {Promise<boolean>} Whether the server says that it is not there any more.
 */
export async function isGone(address) {
  const response = await fetch(address, { method: "HEAD", cache: "no-store" }).catch(() => null);
  return response?.status === 404;
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
