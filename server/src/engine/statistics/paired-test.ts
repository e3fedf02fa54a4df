/**
 * The two-sided exact McNemar test: how likely a split at least this uneven is, if each
 * case whose outcome changed was as likely to improve as to worsen.
 */
export function exactPairedTest(improved: number, worsened: number): number {
  if (Math.abs(improved - worsened) <= 1) return 1;
  const changed = improved + worsened;
  const fewer = Math.min(improved, worsened);

  // 2⁻ⁿ underflows past n = 1074, so the tail is summed relative to its largest term, which is kept as a logarithm.
  let logLargest = -changed * Math.LN2;
  let relativeTail = 1;
  for (let k = 1; k <= fewer; k++) {
    const ratio = (changed - k + 1) / k;
    logLargest += Math.log(ratio);
    relativeTail = 1 + relativeTail / ratio;
  }
  return Math.min(1, 2 * Math.exp(logLargest) * relativeTail);
}
