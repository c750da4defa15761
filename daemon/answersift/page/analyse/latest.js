const PAUSE_MS = 90;

/**
 * Makes a function that asks for `work` to be done. However fast the user types, one run is under way at a
 * time, and the last run starts after the last request.
 * @param {() => Promise<void>} work It shows its own failures.
 */
export function keepingUp(work) {
  let wanted = false;
  let running = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await work().catch(reportError);
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    running = false;
  };
}
