const FIRST_POLL_MS = 100;
const LAST_POLL_MS = 15_000;

/**
 * Waits for sent work to be counted. It gives null where that takes too long, or the dialog that shows it has closed.
 * @type {(readScore: () => Promise<unknown>, dialog: HTMLDialogElement) => Promise<number | null>}
 */
export async function awaitScore(readScore, dialog) {
  for (let pause = FIRST_POLL_MS; pause < LAST_POLL_MS && dialog.open; pause *= 1.4) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const score = await readScore().catch(() => null);
    if (typeof score === "number") return score;
  }
  return null;
}
