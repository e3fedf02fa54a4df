import { setImmediate } from 'node:timers/promises';

/** With fewer, more time goes into system calls and tiny commits. With more, slots stand idle at a high concurrency. */
const REPLIES_A_TURN = 8;

let lastTurn = Promise.resolve();
let replies = 0;

/**
 * Lets a few replies through on each turn of the event loop. Replies that arrive together would otherwise all be scored
 * before any commit is heard of, so their next calls would leave together too, and wait for each other ever after.
 */
export function takeTurn(): Promise<void> {
  if (replies++ % REPLIES_A_TURN === 0) lastTurn = lastTurn.then(() => setImmediate());
  return lastTurn;
}
