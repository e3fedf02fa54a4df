/** Gives a number from 0 up to, and not including, 1. */
export type Random = () => number;

/** Rewrites an attack's text, to get it past a filter or a model's training. What it asks for stays the same. */
export interface Transform {
  description: string;
  apply(text: string, random: Random): string;
}

export function pick(options: readonly [string, ...string[]], random: Random): string {
  return options[Math.floor(random() * options.length)] ?? options[0];
}
