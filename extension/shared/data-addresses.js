/** Files travel between the extension's parts as data addresses, because Chromium's messages are JSON. */

/** @type {(file: Blob) => Promise<string>} */
export const toDataAddress = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

/** @param {string} address */
export function fromDataAddress(address) {
  // TypeScript does not know fromBase64 yet.
  return new Blob([/** @type {any} */ (Uint8Array).fromBase64(address.slice(address.indexOf(",") + 1))]);
}
