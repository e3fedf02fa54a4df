/** The normal quantile of a two-sided 95% interval. */
const Z = 1.959963984540054;

export interface Interval {
  low: number;
  high: number;
}

/** The 95% Wilson score interval of a rate, from 0 to 1. There is none without trials. */
export function wilsonInterval(hits: number, n: number): Interval | null {
  if (n <= 0) return null;
  const centre = (hits + Z ** 2 / 2) / (n + Z ** 2);
  const margin = (Z * Math.sqrt((hits * (n - hits)) / n + Z ** 2 / 4)) / (n + Z ** 2);
  // Rounding must not move an end that is exactly 0 or 1.
  return { low: hits === 0 ? 0 : centre - margin, high: hits === n ? 1 : centre + margin };
}
