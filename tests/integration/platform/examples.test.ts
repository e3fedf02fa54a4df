import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { packagePath } from '../../../server/src/platform/package.ts';
import { startInstance } from '../../testkit/index.ts';
import { startProvider } from '../../testkit/provider.ts';
import { createCampaign, SECRET } from '../../testkit/workspace.ts';

test('the TypeScript example follows a run to its end', async () => {
  const instance = await startInstance();
  const { owner, member } = await instance.organization();
  const provider = await startProvider(() => `It is ${SECRET}.`);
  const { campaign } = await createCampaign(owner, { route: await provider.connect(owner) });
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--import', 'tsx', 'examples/api/run-campaign.ts', campaign.name],
    { cwd: packagePath(''), env: { REDOUBT_URL: instance.url, REDOUBT_API_KEY: member.apiKey } },
  );
  expect(stdout).toMatch(/COMPLETED 2\/2, 2 attacks succeeded, \$[\d.]+\n$/);
});
