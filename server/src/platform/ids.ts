import { v7 } from 'uuid';

/** Ids are UUIDv7 text, so sorting by id sorts by creation time. */
export function newId(): string {
  return v7();
}
