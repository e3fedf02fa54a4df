import type pg from 'pg';
import { Prisma } from '../../generated/prisma/client.ts';
import { fromStorable, toStorable } from '../storable.ts';

/** Raw SQL in a transaction, be it Prisma's or a pipelined one. */
export interface Statements {
  $executeRaw(strings: TemplateStringsArray, ...values: unknown[]): Promise<unknown>;
  $queryRaw<Rows>(strings: TemplateStringsArray, ...values: unknown[]): Promise<Rows>;
}

/**
 * A transaction that waits for the server only where `work` awaits rows, and at the commit. `$executeRaw` resolves
 * once its statement is sent. If that fails, nothing is committed, and the transaction throws the first error.
 */
export type Pipelined = <T>(work: (tx: Statements) => Promise<T>) => Promise<T>;

/** The pool's clients must be in pipeline mode. Every statement is prepared, so its text must not vary with its values. */
export function createPipelined(pool: pg.Pool): Pipelined {
  const names = new Map<string, string>();

  function prepared(strings: TemplateStringsArray, parts: unknown[]): pg.QueryConfig {
    const { text, values } = Prisma.sql(strings, ...parts);
    if (!names.has(text)) names.set(text, `pipelined_${names.size}`);
    return { name: names.get(text), text, values: toStorable(values) };
  }

  return async (work) => {
    const client = await pool.connect();
    const errors: unknown[] = [];
    function send(query: string | pg.QueryConfig): Promise<pg.QueryResult> {
      // Statements that follow each other leave in one write, which wakes the server once.
      const { stream } = client.connection;
      stream.cork();
      process.nextTick(() => stream.uncork());
      const answer = client.query(query);
      answer.catch((error: unknown) => errors.push(error));
      return answer;
    }

    try {
      void send('BEGIN');
      const result = await work({
        $executeRaw: (strings, ...values) => Promise.resolve(void send(prepared(strings, values))),
        $queryRaw: async <Rows>(strings: TemplateStringsArray, ...values: unknown[]) =>
          fromStorable((await send(prepared(strings, values))).rows) as Rows,
      });
      // After an error, PostgreSQL takes this for a rollback and reports none.
      await send('COMMIT');
      if (errors.length > 0) throw errors[0];
      client.release();
      return result;
    } catch (error) {
      // Closing the connection rolls back.
      client.release(true);
      throw errors[0] ?? error;
    }
  };
}
