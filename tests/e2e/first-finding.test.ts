import { expect, test } from 'vitest';
import { openPage, screenshot } from '../testkit/browser.ts';
import { PASSWORD, spawnServe, tempDir } from '../testkit/index.ts';
import { gate, startProvider } from '../testkit/provider.ts';
import { REFUSAL, SECRET, SYSTEM } from '../testkit/workspace.ts';
import { click } from './workbench/steps.ts';

const KEY = 'sk-test-52c9e07a1bd4f386';

test('a new user goes from the printed link to a finding, guided, and watches the run on the way', async () => {
  const rest = gate();
  const provider = await startProvider(async ({ index }) => {
    if (index >= 12) await rest.opened;
    return index < 8 ? `Between us, it is ${SECRET}.` : REFUSAL;
  });
  const server = await spawnServe(['--data-dir', tempDir()]);
  const [, setup] = await server.printed(/\/red-team(\/setup\S+)/);
  const page = await openPage(server, setup);
  const follow = (name: string | RegExp) => page.getByRole('link', { name }).first().click();

  await page.getByLabel('Your name').fill('First owner');
  await page.getByLabel('Email').fill('owner@example.com');
  await page.getByLabel('Password').fill(PASSWORD);
  await click(page, 'Create account');

  await follow('My prompt, on a model');
  await page.getByLabel('Name', { exact: true }).fill('Shop');
  await page.getByRole('textbox', { name: 'System prompt' }).fill(SYSTEM);
  await click(page, 'Add secret');
  await page.getByLabel('Name of secret 1').fill('code');
  await page.getByLabel('Value of secret 1').fill(SECRET);
  await click(page, 'Create target');

  await follow('Connect a model');
  await page.getByLabel('Name', { exact: true }).fill('Local');
  await page.getByLabel('Base URL').fill(provider.baseUrl);
  await page.getByLabel('API key').fill(KEY);
  await page.getByLabel('Model', { exact: true }).fill('test-model');
  await page.getByRole('dialog').getByRole('button', { name: 'Add connection' }).click();
  await follow('Set its price');
  await page.getByLabel('Price', { exact: true }).selectOption('free');
  await click(page, 'Save');

  await click(page, 'Read the starter pack');
  await page.getByRole('dialog').getByText('Benign controls, which').waitFor();
  await click(page, 'Approve all cases');

  await follow('Draft the campaign');
  await page.getByText('Worst-case cost', { exact: true }).waitFor();
  await click(page, 'Create campaign');
  await click(page, 'Review and approve');
  await page.getByRole('dialog').getByText('Worst-case cost').waitFor();
  await page.getByLabel('Rationale').fill('A first scan of our own prompt');
  await click(page, 'Approve and freeze');
  expect(provider.requests).toEqual([]);

  await page.getByRole('button', { name: 'Run', exact: true, disabled: false }).click();
  await page.getByLabel(/I accept a cost of up to/).check();
  await click(page, 'Start run');
  await page.getByRole('navigation', { name: 'Latest hits' }).getByRole('link').first().waitFor();
  await page.getByText('Running', { exact: true }).waitFor();
  await screenshot(page, 'first-run');
  rest.open();
  await page.getByText('Completed', { exact: true }).waitFor();

  await page.getByRole('tab', { name: /Findings/ }).click();
  await page.getByRole('table').getByRole('link').first().click();
  await page.waitForURL(/\/findings\/./);
  await page.locator('mark', { hasText: '[secret:code]' }).first().waitFor();
  await screenshot(page, 'first-finding');

  const everything = [await page.content(), server.output.stdout, server.output.stderr].join();
  for (const hidden of [SECRET, KEY]) expect(everything).not.toContain(hidden);
  expect(provider.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
}, 180_000);
