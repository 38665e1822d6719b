/** Fetching a part of a page from the server. */

/**
 * @param {string} address
 * @returns {Promise<Document | null>} Null while the server cannot be reached or refuses.
 */
export async function fetchDocument(address) {
  try {
    const response = await fetch(address, { cache: "no-store" });
    return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
  } catch {
    return null;
  }
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
