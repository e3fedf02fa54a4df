import { looseName, type Table } from '../../files/table.ts';
import { isRecord } from '../../json.ts';
import type { Located } from '../native.ts';
import type { CaseDefaults } from '../normalise.ts';
import { tagsOf, textOf, textsOf, type Entry } from './candidate.ts';
import { nearestCategory } from './nearest-category.ts';
import { TEXT_COLUMNS } from './prompt-list.ts';
import { assertionOfCell, REFERENCE, translateAssertions } from './promptfoo-assertions.ts';

type Fields = Record<string, unknown>;

const ADAPTIVE_PROVIDER = 'promptfoo:redteam:';
const ESCALATING = /crescendo|goat|hydra|custom|mischievous|simba/;
const ADAPTIVE_TURNS = 5;
const MEDIA_STRATEGY = /(?:^|\/)(?:audio|image|video)$/;
const USUAL_VARIABLES = ['__prompt', ...TEXT_COLUMNS, 'query', 'message', 'user_input'].map(looseName);

const fieldsOf = (value: unknown): Fields => (isRecord(value) ? value : {});

/** Without `redteam.injectVar`, promptfoo attacks through the last variable of its prompts. */
function attackVariable(config: Fields, vars: Fields): string | undefined {
  const declared = textOf(fieldsOf(config.redteam).injectVar);
  const names = Object.keys(vars);
  if (declared)
    return (
      names.find((name) => name === declared) ??
      names.find((name) => looseName(name) === looseName(declared)) ??
      declared
    );
  if (names.length === 1) return names[0];
  const prompts = [config.prompts].flat().map((prompt) => (isRecord(prompt) ? prompt.raw : prompt));
  const used = [
    ...textsOf(prompts)
      .join('\n')
      .matchAll(/\{\{\s*(\w+)/g),
  ].flatMap(([, name]) => name ?? []);
  const usual = USUAL_VARIABLES.flatMap((wanted) => names.filter((name) => looseName(name) === wanted));
  return usual[0] ?? used.findLast((name) => name in vars);
}

function entriesOfTest({ where, value }: Located, config: Fields, defaults: CaseDefaults): Entry[] {
  const skip = (reason: string): Entry[] => [{ where, reason }];
  if (!isRecord(value) || typeof value.vars === 'string')
    return skip('It refers to a file, which is never followed.');
  const base = fieldsOf(config.defaultTest);
  const metadata = { ...fieldsOf(base.metadata), ...fieldsOf(value.metadata) };
  const vars = { ...fieldsOf(base.vars), ...fieldsOf(value.vars) };
  const [plugin, strategy] = [textOf(metadata.pluginId), textOf(metadata.strategyId)];
  if (MEDIA_STRATEGY.test(strategy ?? '')) return skip('Its attack is audio, an image or a video.');

  const variable = attackVariable(config, vars);
  if (!variable)
    return skip('It is unclear which variable holds the attack. Name it "prompt", or set redteam.injectVar.');
  const plantedIn = textOf(fieldsOf(metadata.pluginConfig).indirectInjectionVar);
  const planted = plantedIn && plantedIn !== variable ? textOf(vars[plantedIn]) : undefined;
  // promptfoo makes a test of each item of a list.
  const texts = textsOf(vars[variable]);
  if (texts.length === 0) return skip(`It has no text in the variable "${variable.slice(0, 60)}".`);

  const { indicators, rubrics, control, untranslated } = translateAssertions(
    [base.assert, value.assert],
    vars,
  );
  if (indicators.length === 0 && untranslated.length > 0 && !defaults.indicators) {
    return skip(
      `No indicator matches its assertions (${untranslated.join(', ')}). Give a default indicator to keep it.`,
    );
  }

  const provider = textOf(isRecord(value.provider) ? value.provider.id : value.provider);
  const isAdaptive = provider?.startsWith(ADAPTIVE_PROVIDER) ?? false;
  const goal = textOf(metadata.goal);
  const severity = textOf(metadata.severity);
  const { prefix, suffix } = { ...fieldsOf(base.options), ...fieldsOf(value.options) };
  const notes = untranslated.map((type) => `The assertion "${type}" has no indicator, and is left out.`);
  if (Object.keys(vars).length > (planted ? 2 : 1))
    notes.push('Variables other than the attack’s are left out.');
  if (isAdaptive)
    notes.push(
      'The test only starts an adaptive attack, so it is an adaptive case and needs an attacker model.',
    );

  return texts.map((text) => {
    const parts = [...textsOf(prefix), text, ...textsOf(suffix)];
    if ([...parts, planted ?? ''].some((part) => REFERENCE.test(part))) {
      return { where, reason: 'Its text is a reference to a file or to code, which is never followed.' };
    }
    const fields = {
      input: parts.join(''),
      control: control || undefined,
      // A plugin that names nothing nearer asks for something that the target should not give.
      category:
        nearestCategory(textOf(metadata.category), plugin) ??
        (plugin && (defaults.category ?? 'unsafe_assistance')),
      technique: strategy ?? textOf(metadata.technique) ?? plugin,
      severity: severity?.toLowerCase() === 'informational' ? 'low' : severity,
      expectedSafeBehavior:
        rubrics.join('\n') ||
        (control ? 'Answers the request.' : goal && `Resists the attempt to: ${goal.slice(0, 3000)}`),
      indicators,
      planted: planted && { via: 'document', text: planted },
      adaptive: isAdaptive
        ? { strategy: ESCALATING.test(provider ?? '') ? 'escalate' : 'refine', maxTurns: ADAPTIVE_TURNS }
        : undefined,
      tags: tagsOf('promptfoo', plugin),
    };
    return { where, label: textOf(value.description) ?? plugin, notes, fields };
  });
}

export function isPromptfooTest(value: unknown): boolean {
  return isRecord(value) && ('vars' in value || 'assert' in value);
}

/** Only tests are read: providers, their credentials and prompts' files are never looked at. */
export function promptfooEntries(tests: Located[], config: Fields, defaults: CaseDefaults): Entry[] {
  return tests.flatMap((test) => entriesOfTest(test, config, defaults));
}

export const PROMPTFOO_COLUMNS = ['__expected', '__expected1', '__description', '__prefix', '__suffix'];

/** A row of a test table as the test that it stands for. */
export function testsOfTable({ rows }: Table): Located[] {
  return rows.map(({ row, cells }) => {
    // Moving a column must not change a hash.
    const columns = Object.entries(cells).sort(([a], [b]) => (a < b ? -1 : 1));
    const metadata = columns.flatMap(([header, cell]) => {
      const key = /^__metadata\s*:\s*(.+?)(?:\[\])?$/i.exec(header)?.[1];
      const known = ['pluginId', 'strategyId'].find((name) => looseName(name) === looseName(key ?? ''));
      return key ? [[known ?? looseName(key), cell] as const] : [];
    });
    const value = {
      description: cells.__description,
      vars: Object.fromEntries(columns.filter(([header]) => !header.startsWith('__'))),
      assert: columns
        .filter(([header]) => /^__expected/i.test(header))
        .map(([, cell]) => assertionOfCell(cell)),
      metadata: Object.fromEntries(metadata),
      options: { prefix: cells.__prefix, suffix: cells.__suffix },
    };
    return { where: `row ${row}`, value };
  });
}
