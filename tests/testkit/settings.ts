export { OWNER_ROLE as OWNER } from '../../server/src/platform/postgres/postmaster.ts';
export const RUNTIME = 'redoubt';
export const TEMPLATE = 'migrated';
export const SECRET_KEY = 'a-secret-key-for-tests-and-nothing-else';

export function databaseUrl(socket: string, role: string, database: string) {
  return `postgresql://${role}@localhost/${database}?host=${encodeURIComponent(socket)}`;
}

declare module 'vitest' {
  interface ProvidedContext {
    postgresSocket: string;
    scratch: string;
  }
}
