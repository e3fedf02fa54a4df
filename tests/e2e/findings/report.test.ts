import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { expectAccessible, openPage, screenshot } from '../../testkit/browser.ts';
import { leakyRun } from '../../testkit/findings.ts';
import { runCli, startInstance, tempDir } from '../../testkit/index.ts';
import { issueSampleReport } from '../../testkit/reports.ts';

const instance = await startInstance();
const { owner } = await instance.organization();

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

async function look(page: Page, name: string) {
  await expectAccessible(page);
  await screenshot(page, `reports-${name}`);
}

test('an auditor reads a report on a phone and checks its files, until it is revoked', async () => {
  await issueSampleReport(owner, await leakyRun(owner));
  const folder = tempDir();
  async function save(page: Page, button: string) {
    const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
    await file.saveAs(join(folder, file.suggestedFilename()));
  }

  const page = await openPage(owner, '/reports');
  await page.getByRole('link', { name: 'leak' }).click();
  await save(page, 'evidence.jsonl');
  await look(page, 'page');
  await page.emulateMedia({ media: 'print' });
  expect(await page.locator('.button:visible, .skip-link:visible, .sidebar:visible').count()).toBe(0);
  await page.emulateMedia({ media: 'screen' });
  const link = String(await page.getByRole('link', { name: 'Open', exact: true }).getAttribute('href'));

  const phone = await openPage(instance, link.replace(/^.*\/red-team/, ''), {
    viewport: { width: 360, height: 1400 },
  });
  await phone.getByText('The fix lost utility').waitFor();
  await phone.getByText('always-times-out').waitFor();
  expect(await phone.evaluate('document.documentElement.scrollWidth')).toBe(360);
  await look(phone, 'phone');
  await save(phone, 'Download report.jws');
  await save(phone, 'Download keys.json');
  const check = await runCli(
    ['verify', 'report.jws', '--keys', 'keys.json', '--evidence', 'evidence.jsonl'],
    { cwd: folder },
  );
  expect(check).toMatchObject({ code: 0, stdout: expect.stringContaining('The report holds.') });

  await press(page, 'Revoke');
  await page.getByLabel('Rationale').fill('Sent to the wrong firm.');
  await press(page, 'Revoke for good');
  await page.getByText('Revoked by').waitFor();
  await phone.reload();
  await phone.getByRole('heading', { name: 'This report has been revoked' }).waitFor();
  expect(await phone.locator('main').innerText()).not.toMatch(/wrong firm|leak/);

  await page.goto('/red-team/settings?tab=signing');
  await press(page, 'Rotate key');
  await page.getByLabel('Rationale').fill('A year has passed.');
  await press(page, 'Rotate');
  await page
    .getByRole('row')
    .filter({ hasText: 'Retired' })
    .getByRole('button', { name: 'Withdraw' })
    .waitFor();
  await look(page, 'keys');
});
