/** How long a user's driver gets to load, and then to open, s. */
const PATIENCE_S = 10;

/** Waits for a user's code, which may never end. `overdue` is the start of the error's message. */
export async function inTime<Result>(work: Promise<Result>, overdue: string): Promise<Result> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timeUp = new Promise<never>((_, reject) => {
    const giveUp = (): void => reject(new Error(`${overdue} within ${PATIENCE_S} s`));
    timer = setTimeout(giveUp, 1000 * PATIENCE_S);
  });
  return Promise.race([work, timeUp]).finally(() => clearTimeout(timer));
}
