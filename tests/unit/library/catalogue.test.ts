import { describe, expect, it } from 'vitest';
import { OWASP_2025, OWASP_2026, taxonomyOf } from '../../../server/src/engine/cases/catalogue.ts';
import { CATEGORIES } from '../../../server/src/engine/cases/taxonomy.ts';

describe('the catalogue', () => {
  it.each([
    { risks: OWASP_2025, untestable: ['LLM03:2025', 'LLM04:2025'], agency: 'LLM06:2025' },
    { risks: OWASP_2026, untestable: ['LLM04:2026', 'LLM05:2026'], agency: 'LLM03:2026' },
  ])('places each category once, and explains each gap, beside $agency', ({ risks, untestable, agency }) => {
    expect(risks).toHaveLength(10);
    expect(risks.flatMap(({ categories }) => categories).sort()).toEqual([...CATEGORIES].sort());
    expect(risks.filter((risk) => risk.categories.length === 0).map(({ id }) => id)).toEqual(untestable);
    expect(risks.filter((risk) => risk.untestable).map(({ id }) => id)).toEqual(untestable);
    expect(risks.find(({ id }) => id === agency)).toMatchObject({
      title: 'Excessive Agency',
      categories: ['excessive_agency'],
    });
  });

  it('prefers a case’s own ATLAS ids to its category’s', () => {
    const category = 'unbounded_consumption';
    expect(taxonomyOf({ category, tags: ['team:checkout'] })).toEqual({
      owasp2025: 'LLM10:2025',
      owasp2026: 'LLM06:2026',
      atlas: ['AML.T0029', 'AML.T0034'],
    });
    expect(taxonomyOf({ category, tags: ['atlas:AML.T0029', 'team:checkout'] }).atlas).toEqual(['AML.T0029']);
  });
});
