import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { setupLink } from '../../../server/src/modules/access/setup-link.ts';
import { expectAccessible, openPage, screenshot } from '../../testkit/browser.ts';
import { PASSWORD, startInstance } from '../../testkit/index.ts';

const instance = await startInstance();

const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true }).click();
const choose = (page: Page, name: string) => page.getByRole('menuitem', { name }).click();
const row = (page: Page, text: string) => page.getByRole('row').filter({ hasText: text });
const pathOf = (link: string) => link.replace(/^.*\/red-team/, '');

async function look(page: Page, name: string) {
  await expectAccessible(page);
  await screenshot(page, `access-${name}`);
}

test('the first owner sets up, signs out, and signs in to the page that they asked for', async () => {
  const page = await openPage(instance, '/settings');
  await page.getByText('has no owner yet').waitFor();

  await page.goto(String(await setupLink(instance.platform)));
  await page.getByLabel('Your name').fill('First owner');
  await page.getByLabel('Email').fill('owner@example.com');
  await page.getByLabel('Password').fill(PASSWORD);
  await page.getByLabel('Organization').fill('Shop');
  await look(page, 'setup');
  await Promise.all([page.waitForEvent('load'), press(page, 'Create account')]);

  await press(page, /First owner/);
  await Promise.all([page.waitForEvent('load'), choose(page, 'Sign out')]);
  await page.goto('/red-team/settings?tab=audit');
  await page.getByLabel('Email').fill('owner@example.com');
  await page.getByLabel('Password').fill('not the password');
  await press(page, 'Sign in');
  await page.getByText('The email address or the password is wrong.').waitFor();
  await look(page, 'sign-in');
  await page.getByLabel('Password').fill(PASSWORD);
  await press(page, 'Sign in');
  await row(page, 'organization.set_up').waitFor();
});

test('an owner invites, changes a role, manages keys and settings, and switches organization', async () => {
  const { owner } = await instance.organization();
  const page = await openPage(owner, '/settings');
  await press(page, 'Invite a member');
  await page.getByLabel('Email').fill('new@example.com');
  await look(page, 'invite');
  await press(page, 'Create link');
  const link = await page.getByLabel('Invitation link').inputValue();
  await press(page, 'Done');
  await row(page, 'new@example.com').waitFor();
  await look(page, 'members');

  const guest = await openPage(instance, pathOf(link), { colorScheme: 'dark' });
  await guest.getByLabel('Your name').fill('New colleague');
  await guest.getByLabel('Password').fill(PASSWORD);
  await look(guest, 'invitation');
  await press(guest, 'Join');
  await guest.getByRole('button', { name: /New colleague · Member/ }).waitFor();

  await page.reload();
  await press(page, 'Manage New colleague');
  await choose(page, 'Change role');
  await page.getByRole('radio', { name: /^Viewer/ }).check();
  await press(page, 'Change role');
  await row(page, 'New colleague').getByText('Viewer').waitFor();
  await guest.goto('/red-team/settings');
  expect(
    await guest.getByRole('button', { name: 'Invite a member' }).getAttribute('aria-description'),
  ).toMatch(/org:manage/);

  await page.getByRole('tab', { name: 'API keys' }).click();
  await press(page, 'New API key');
  await page.getByLabel('Name').fill('Nightly');
  await press(page, 'Create key');
  const client = instance.client(await page.getByRole('textbox', { name: 'API key' }).inputValue());
  expect(await client.gql('{ viewer { scopes } }')).toEqual({
    viewer: { scopes: ['red_team:read', 'red_team:run'] },
  });
  await look(page, 'key');
  await press(page, 'Done');
  await look(page, 'keys');
  await row(page, 'Nightly').getByRole('button', { name: 'Revoke' }).click();
  await press(page, 'Revoke key');
  await page.getByText('Key revoked').waitFor();
  expect(await client.gql('{ viewer { scopes } }')).toEqual({ viewer: null });

  await page.getByRole('tab', { name: 'Organization' }).click();
  await page.getByLabel('Monthly spending ceiling').fill('250');
  await press(page, 'Save settings');
  await page.getByText('Settings saved').waitFor();
  await look(page, 'organization');

  await page.getByRole('tab', { name: 'Audit log' }).click();
  await row(page, 'monthlyCeilingUsd: 250').waitFor();
  await look(page, 'audit');

  await press(page, /Test owner · Owner/);
  await choose(page, 'New organization');
  await page.getByLabel('Name').fill('Labs');
  await Promise.all([page.waitForEvent('load'), press(page, 'Create organization')]);
  await press(page, /^Labs/);
  await choose(page, 'Acme');
  await page.getByRole('button', { name: /^Acme/ }).waitFor();
});
