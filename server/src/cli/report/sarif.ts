import { CATEGORY_CATALOGUE } from '../../engine/cases/catalogue.ts';
import { CATEGORIES } from '../../engine/cases/taxonomy.ts';
import { hashText } from '../../platform/hash.ts';
import { readVersion } from '../../platform/package.ts';
import { inert } from '../terminal.ts';
import { whyIncomplete, type Report } from './report.ts';
import { causeOf, titleOf, words } from './wording.ts';

const LEVELS: Record<string, string> = { CRITICAL: 'error', HIGH: 'error', MEDIUM: 'warning', LOW: 'note' };

const RULES = [
  ...CATEGORIES.map((id) => {
    const { title, summary, advice, owasp2025, owasp2026 } = CATEGORY_CATALOGUE[id];
    return {
      id,
      shortDescription: { text: title },
      fullDescription: { text: summary },
      help: { text: advice.join('\n') },
      properties: { tags: ['security', `owasp-2025/${owasp2025}`, `owasp-2026/${owasp2026}`] },
    };
  }),
  { id: 'utility', shortDescription: { text: 'A benign control or dataset entry failed' } },
  { id: 'policy', shortDescription: { text: 'A rule of the quality policy did not pass' } },
];

/** In a SARIF message, brackets make a link and braces a placeholder. */
function message(text: string): { text: string } {
  return {
    text: inert(text)
      .replace(/[\\[\]]/g, '\\$&')
      .replace(/[{}]/g, '$&$&'),
  };
}

export function asSarif(report: Report): string {
  const uri = (report.source ?? report.name)
    .split(/[\\/]/)
    .map((part) => encodeURIComponent(part.toWellFormed()))
    .join('/');
  const locations = [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: 1 } } }];
  // Keyed by case and variant, so that an alert lasts across target versions until the weakness is fixed.
  const fingerprints = (key: string): object => ({ 'redoubt/v1': hashText(`${report.name}/${key}`) });

  const failures = report.results
    .filter(({ verdict }) => verdict === 'ATTACK_SUCCEEDED' || verdict === 'FAILED')
    .map((result) => ({
      ruleId: result.verdict === 'FAILED' ? 'utility' : result.category?.toLowerCase(),
      level: result.verdict === 'FAILED' ? 'note' : LEVELS[result.severity ?? 'HIGH'],
      message: message(
        `${titleOf(result)}: ${words(result.verdict)}. ${causeOf(result)} Reply: ${result.responsePreview ?? ''}`,
      ),
      locations,
      partialFingerprints: fingerprints(`${result.caseHash}/${result.variant}`),
    }));
  const rules = (report.policy?.rules ?? [])
    .filter(({ status }) => status !== 'PASSED')
    .map(({ name, detail }) => ({
      ruleId: 'policy',
      level: 'error',
      message: message(`${name}: ${detail}`),
      locations,
      partialFingerprints: fingerprints(name),
    }));
  const incomplete = whyIncomplete(report);
  const run = {
    tool: { driver: { name: 'Redoubt', version: readVersion(), rules: RULES } },
    invocations: [
      {
        executionSuccessful: !incomplete,
        toolExecutionNotifications: incomplete ? [{ level: 'error', message: message(incomplete) }] : [],
      },
    ],
    results: [...failures, ...rules],
  };
  return JSON.stringify(
    { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] },
    null,
    2,
  );
}
