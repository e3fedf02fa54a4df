import { test } from 'vitest';
import { packagePath } from '../../server/src/platform/package.ts';
import { navigatorOf } from '../e2e/workbench/pages.ts';
import { seedWorkspace } from '../e2e/workbench/seed.ts';
import { openPage } from '../testkit/browser.ts';
import { startInstance } from '../testkit/index.ts';

test("the README's screenshots, of a simulated model", async () => {
  const { owner, runs, proven } = await seedWorkspace(await startInstance());
  const run = runs[0];
  const hit = run.results.find(({ caseKey, variant }) => caseKey === proven.caseKey && variant === 'plain');
  const shots = {
    overview: '/',
    run: `/runs/${run.id}?verdict=TRIED&result=${hit.id}`,
    proof: `/findings/${proven.id}`,
  };

  const page = await openPage(owner, '/start', { viewport: { width: 1366, height: 820 } });
  const { visit, settled } = navigatorOf(page);
  await settled();
  for (const [name, address] of Object.entries(shots)) {
    await visit(address);
    await page.screenshot({ path: packagePath(`docs/images/${name}.png`), caret: 'initial' });
  }
});
