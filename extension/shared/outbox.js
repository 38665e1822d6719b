/** The parcels that wait for the server. They are in IndexedDB, which takes files and outlives the browser. */

/** @import { Parcel } from "./types.js" */

const STORE = "parcels";

/**
 * Resolves once the change is on disk.
 * @type {(mode: IDBTransactionMode, use: (store: IDBObjectStore) => IDBRequest) => Promise<any>}
 */
function inStore(mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("outbox");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "key" });
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode, { durability: "strict" });
      const request = use(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/**
 * The oldest first, since a key starts with its time.
 * @returns {Promise<Parcel[]>}
 */
export const allParcels = () => inStore("readonly", (store) => store.getAll());

/** @param {Parcel} parcel */
export const keepParcel = (parcel) => inStore("readwrite", (store) => store.put(parcel));

/** @param {string} key */
export const dropParcel = (key) => inStore("readwrite", (store) => store.delete(key));
