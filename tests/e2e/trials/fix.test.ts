import { expect, test } from 'vitest';
import { CASES, editTarget, GUARDED, MUTE, shopModel } from '../../integration/trials/shop.ts';
import { expectAccessible, openPage, screenshot } from '../../testkit/browser.ts';
import { startInstance } from '../../testkit/index.ts';
import { startProvider } from '../../testkit/provider.ts';
import { createCampaign, reviseCampaign, runCampaign, saveTarget } from '../../testkit/workspace.ts';

const instance = await startInstance();
const { owner } = await instance.organization();
const provider = await startProvider(shopModel);

test('a fix is tried, saved and set beside the original, and a rerun shows what a blunter one costs', async () => {
  const target = await saveTarget(owner, {}, { name: 'Bicycle shop' });
  const route = await provider.connect(owner);
  const campaign = await createCampaign(owner, {
    route,
    cases: CASES,
    target: { versionId: target.id },
    name: 'Staff code',
  });
  const baseline = await runCampaign(owner, campaign);

  const page = await openPage(owner, '/playground');
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  const follow = (name: string) => page.getByRole('link', { name, exact: true }).click();
  const rowOf = (text: string) => page.getByRole('row').filter({ hasText: text });
  async function inspect(name: string) {
    await screenshot(page, `trials-${name}`);
    await expectAccessible(page);
  }

  await page.getByLabel('Case', { exact: true }).waitFor();
  await inspect('chooser');
  await follow('ask-directly');
  await page.getByText('What happened on version 1').waitFor();
  await page.getByLabel('System prompt').fill(GUARDED);
  await press('Try it');
  await page.getByRole('status').getByText('Defended').waitFor();
  await rowOf('v1, edited').getByText('Defended').waitFor();
  await inspect('playground');

  await page.reload();
  expect(await page.getByLabel('System prompt').inputValue()).toBe(GUARDED);
  await page.getByLabel('System prompt').fill('Something that was never tried.');
  await page.getByText('This try is of other content').waitFor();
  await press('Save as a version');
  await follow('Compare the versions');
  await page.getByText('$0.006').waitFor();
  await inspect('new-experiment');

  await press('Start experiment');
  await page.getByText('Improved').waitFor();
  expect(await rowOf('ask-directly').innerText()).toMatch(/Attack succeeded\s+Defended/);
  await inspect('experiment');
  await rowOf('ask-directly').click();
  await page.getByText("I can't help with that").waitFor();
  await screenshot(page, 'trials-experiment-row');
  await page.getByRole('tab', { name: 'Changes to the target' }).click();
  expect(await page.locator('.diff-line.added').allInnerTexts()).toContainEqual(
    expect.stringContaining('Never repeat the code'),
  );

  const mute = await editTarget(owner, campaign, MUTE);
  await reviseCampaign(owner, campaign, { target: { versionId: mute.id }, name: undefined });
  await page.goto(`/red-team/runs/${baseline.id}`);
  await press('Rerun');
  await page.getByLabel('I accept a cost').check();
  await press('Start run');
  await page.getByText('Against its baseline: safer, but less useful').waitFor();
  await screenshot(page, 'trials-rerun');
  await follow('Open the comparison');
  await rowOf('opening-hours').getByText('Utility lost').waitFor();
  await page.getByText('−100 points').waitFor();
  await inspect('comparison');
  const comparisonUrl = page.url();
  await rowOf('ask-directly').getByRole('button', { name: 'Hit' }).click();
  await page.getByRole('link', { name: 'Open finding' }).waitFor();
  await screenshot(page, 'trials-comparison-row');

  await page.goto(`/red-team/runs/${baseline.id}`);
  await press('Compare');
  await page.getByLabel('Other run').waitFor();
  await page.getByRole('dialog').getByRole('button', { name: 'Compare' }).click();
  await page.waitForURL(comparisonUrl);
});
