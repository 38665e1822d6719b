/** Hands a confirmed upload to the background, which keeps it until the server has it. */

/** @import { Parcel } from "../shared/types.js" */
import { callBackground } from "../shared/background-calls.js";
import { toDataAddress } from "../shared/data-addresses.js";

const PIECE_BYTES = 8 * 2 ** 20;

/** @param {Pick<Parcel, "server" | "person" | "upload" | "replacing" | "parts">} parcel */
export async function handOver({ parts, ...addressed }) {
  const transfer = String(Math.random());
  await Promise.all(
    Object.entries(parts).map(async ([part, file]) => {
      for (let start = 0; start < file.size; start += PIECE_BYTES) {
        const dataAddress = await toDataAddress(file.slice(start, start + PIECE_BYTES));
        await callBackground("takePiece", { transfer, part, dataAddress });
      }
    }),
  );
  const sizes = Object.fromEntries(Object.entries(parts).map(([part, file]) => [part, file.size]));
  return callBackground("submit", { ...addressed, transfer, sizes });
}
