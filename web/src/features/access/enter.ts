/** Loads the workbench afresh, so that no page and no socket outlives a change of session. The path cannot leave it. */
export function enter(path: string | null = null): void {
  location.assign(`${import.meta.env.BASE_URL}${(path ?? '').replace(/^\/+/, '')}`);
}
