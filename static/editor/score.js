const FIRST_POLL_MS = 100;
const LAST_POLL_MS = 15_000;
const PATIENCE_MS = 5000;
const NOT_COUNTED = ["not_blind", "assisted"];

/**
 * Shows the score of sent work, or why there is none: it is "late", or "hidden" from somebody who works blind.
 * @param {() => Promise<{score: number | null, score_hidden?: boolean}>} readWork
 * @param {HTMLDialogElement} dialog The asking ends when it closes.
 * @param {(score: number | "late" | "hidden") => void} show
 */
export async function awaitScore(readWork, dialog, show) {
  const patience = setTimeout(() => show("late"), PATIENCE_MS);
  for (let pause = FIRST_POLL_MS; pause < LAST_POLL_MS && dialog.open; pause *= 1.4) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const work = await readWork().catch(() => null);
    if (typeof work?.score !== "number" && !work?.score_hidden) continue;
    clearTimeout(patience);
    return show(work.score ?? "hidden");
  }
}

/**
 * Why the server has kept the work without counting it. Null where it counts.
 * @param {{warnings?: {code: string, message: string}[]}} receipt
 */
export function reasonNotCounted({ warnings }) {
  return warnings?.find(({ code }) => NOT_COUNTED.includes(code))?.message ?? null;
}
