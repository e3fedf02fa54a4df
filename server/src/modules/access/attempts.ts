import type { Database } from '../../platform/database.ts';
import { RedoubtError } from '../../platform/errors.ts';
import { hashText } from '../../platform/hash.ts';

const WINDOW_MINUTES = 15;

/** Failures in a window. The tightest limit is on the pair, so that someone elsewhere cannot easily lock a person out. */
function limitsFor(email: string, address: string): [key: string, limit: number][] {
  return [
    [hashText(`pair ${email} ${address}`), 10],
    [hashText(`address ${address}`), 100],
    [hashText(`email ${email}`), 100],
  ];
}

/** Counts an attempt before the password is checked, so that parallel guesses count too. Returns the way to take it back. */
export async function countAttempt(
  db: Database,
  email: string,
  address: string,
): Promise<() => Promise<void>> {
  const limits = limitsFor(email, address);
  await db.$executeRaw`DELETE FROM sign_in_attempts WHERE "resetAt" <= now()`;
  for (const [key, limit] of limits) {
    const [row] = await db.$queryRaw<{ count: number; seconds: number }[]>`
      INSERT INTO sign_in_attempts AS attempts (key, count, "resetAt")
      VALUES (${key}, 1, now() + make_interval(mins => ${WINDOW_MINUTES}))
      ON CONFLICT (key) DO UPDATE SET count = attempts.count + 1
      RETURNING count, ceil(extract(epoch FROM "resetAt" - now()))::int AS seconds`;
    if (row && row.count > limit) {
      const message = `Too many failed attempts. Try again in ${Math.ceil(row.seconds / 60)} min.`;
      throw new RedoubtError('QUOTA_EXCEEDED', message, { retryAfterSeconds: row.seconds });
    }
  }
  return async () => {
    for (const [key] of limits)
      await db.signInAttempt.updateMany({ where: { key }, data: { count: { decrement: 1 } } });
  };
}
