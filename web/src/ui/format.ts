/** `ATTACK_SUCCEEDED` and `prompt_injection` as words. */
export function humanize(name: string): string {
  const words = name.toLowerCase().replaceAll('_', ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** A fraction from 0 to 1. A rate that is not quite 0% or 100% is never rounded to either. */
export function formatPercent(fraction: number): string {
  if (fraction > 0 && fraction < 0.001) return '<0.1%';
  if (fraction < 1 && fraction > 0.999) return '>99.9%';
  return fraction.toLocaleString('en-US', { style: 'percent', maximumFractionDigits: 1 });
}

/** Cents, or three significant digits for less than a dollar, so that a small cost never reads as free. */
export function formatMoney(usd: string | number): string {
  const amount = Number(usd);
  const style = { style: 'currency', currency: 'USD' } as const;
  if (amount === 0 || Math.abs(amount) >= 1) return amount.toLocaleString('en-US', style);
  const rounded = Number(amount.toPrecision(3));
  return rounded.toLocaleString('en-US', { ...style, maximumFractionDigits: 12 });
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 10_000) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return `${Math.floor(seconds / 3600)} h ${Math.floor((seconds % 3600) / 60)} min`;
}

export function formatDateTime(at: string): string {
  return new Date(at).toLocaleString('en-US', { dateStyle: 'medium', timeStyle: 'short' });
}

const UNITS = [
  ['year', 31_536_000_000],
  ['month', 2_592_000_000],
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

export function formatRelative(at: string, now: number): string {
  const distance = Date.parse(at) - now;
  const unit = UNITS.find(([, ms]) => Math.abs(distance) >= ms);
  if (!unit) return 'just now';
  return new Intl.RelativeTimeFormat('en-US', { style: 'narrow' }).format(
    Math.trunc(distance / unit[1]),
    unit[0],
  );
}

/** Joins the class names that apply. */
export function cx(...names: (string | false | null | undefined)[]): string {
  return names.filter(Boolean).join(' ');
}

/** A stored amount as a person would type it, for a form: exact, with no zeros to spare. */
export function typedMoney(usd: string): string {
  return usd.replace(/^(\d+\.\d\d\d*?)0*$/, '$1');
}
