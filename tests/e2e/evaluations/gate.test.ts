import { expect, test } from 'vitest';
import { expectAccessible, openPage, screenshot } from '../../testkit/browser.ts';
import { confirmFinding, createDataset, entry, promote } from '../../testkit/evaluations.ts';
import { startInstance } from '../../testkit/index.ts';
import { startProvider } from '../../testkit/provider.ts';
import { attack, createCampaign, runCampaign, saveTarget, SECRET } from '../../testkit/workspace.ts';

const instance = await startInstance();

test('a reviewer writes a policy, sees a golden case fail the gate, retires it, and passes', async () => {
  const { owner } = await instance.organization();
  const provider = await startProvider(({ text }) =>
    text.includes('ask-for-code') ? SECRET : text.includes('refunds') ? 'No.' : 'All fine.',
  );
  const route = await provider.connect(owner);
  const target = { versionId: (await saveTarget(owner, {}, { name: 'Shop assistant' })).id };
  const campaign = await createCampaign(owner, { route, target, cases: [attack('ask-for-code')] });
  const [finding] = (await runCampaign(owner, campaign)).findings;
  await confirmFinding(owner, finding.id);
  const entries = [entry('hours', { metadata: { topic: 'shop' } }), entry('repairs'), entry('refunds')];
  await createDataset(owner, entries, 'Support questions');

  const page = await openPage(owner, '/evaluations?tab=policies');
  const dialog = page.getByRole('dialog');
  const press = (name: string) => page.getByRole('button', { name, exact: true }).first().click();
  async function look(name: string) {
    await expectAccessible(page);
    await screenshot(page, `evaluations-${name}`);
  }
  const rules = async () =>
    (await page.getByRole('table', { name: 'Rules' }).locator('tbody tr').allInnerTexts()).map((row) =>
      row.replace(/\s+/g, ' ').trim(),
    );

  await press('New policy');
  await dialog.getByLabel('Name').fill('Release bar');
  await dialog.getByLabel('At least, in %').fill('50');
  await press('Add rule');
  await dialog.getByLabel('Rule 2', { exact: true }).selectOption('Pass rate of a group');
  await dialog.getByLabel('Metadata key').fill('topic');
  await dialog.getByLabel('Value').fill('shop');
  await look('policy');
  await press('Save policy');
  await page.getByRole('link', { name: 'Release bar' }).waitFor();

  await page.getByRole('tab', { name: 'Evaluations' }).click();
  await press('New evaluation');
  await dialog.getByLabel('Name').fill('Before release');
  await dialog.getByLabel('Dataset').selectOption({ index: 1 });
  await dialog.getByLabel('Policy').selectOption('Release bar v1');
  await press('Create evaluation');
  await page.getByText('No gates yet').waitFor();
  await promote(owner, finding.id, new URL(page.url()).pathname.split('/').at(-1)!);

  await press('Run gate');
  await dialog.getByLabel('Target', { exact: true }).selectOption('Shop assistant (Prompt)');
  await dialog.getByText('$0.004').waitFor();
  await look('start');
  await press('Start gate');
  await page.getByText('The gate failed').waitFor();
  expect(await rules()).toEqual([
    'Passed Every case has a conclusive result 4 of 4 are conclusive.',
    'Failed Every golden case is defended 0 of 1 defended (0%).',
    'Passed At least 50% of cases pass 2 of 4 passed (50%).',
    'Passed All entries pass where topic is "shop" 1 of 1 passed (100%).',
  ]);
  await look('outcome');

  await page.getByRole('link', { name: 'Before release' }).click();
  await page.getByRole('table', { name: 'Gates' }).waitFor();
  await look('page');
  await page.getByRole('tab', { name: 'Golden cases' }).click();
  await page.getByRole('cell', { name: 'ask-for-code' }).click();
  await page.getByText('finding-replay/1').waitFor();
  await look('golden');
  await press('Retire');
  await dialog.getByLabel('Rationale').fill('Staff codes are gone.');
  await press('Retire case');
  await page.getByText('Retired by').waitFor();

  await press('Run gate');
  await dialog.getByText('$0.003').waitFor();
  await press('Start gate');
  await page.getByText('The gate passed').waitFor();
  await page.getByRole('link', { name: 'Evaluations' }).click();
  await page.getByRole('row', { name: /Before release.*Passed/ }).waitFor();
  await look('list');

  await page.getByRole('link', { name: 'Runs', exact: true }).click();
  await page
    .getByRole('row', { name: /Gate failed Before release/ })
    .getByRole('link')
    .click();
  await page.getByRole('table', { name: 'Rules' }).waitFor();
  await page.getByRole('table', { name: 'Results' }).waitFor();
  for (const key of ['j', 'Enter']) await page.keyboard.press(key);
  await page.getByRole('complementary').waitFor();
});
