/** Whether a key press is free to be a shortcut: unmodified, and not meant for a field, a menu or a dialog. */
export function isShortcut(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.metaKey || event.ctrlKey || event.altKey) return false;
  if (document.querySelector('[role=dialog], [role=menu]')) return false;
  return !(
    event.target instanceof Element && event.target.closest('input:not([type=checkbox]), textarea, select')
  );
}
