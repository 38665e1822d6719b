/**
 * A page's address with no credentials, and no fragment unless a single-page site names its pages by it.
 * @param {string} address
 */
export function pageAddress(address) {
  const url = new URL(address);
  url.username = url.password = "";
  if (!/^#[/!]/.test(url.hash)) url.hash = "";
  return url.href;
}

/** @param {string | undefined} address */
export const isWebAddress = (address) => /^https?:\/\//.test(address ?? "");

/**
 * Where the site shows a segmentation.
 * @type {(server: string, work: {id: string, capture: string, granularity: number}) => string}
 */
export const workAddress = (server, { id, capture, granularity }) =>
  `${server}/captures/${capture}/?granularity=${granularity}&show=${id}`;
