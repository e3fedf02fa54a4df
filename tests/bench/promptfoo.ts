// Runs promptfoo once and prints what it measured. It is started inside a network namespace that has only loopback.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { networkInterfaces, tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchProvider, measureCommand } from './processes.ts';
import { inputOf, SECRET, SYSTEM, type Load } from './workload.ts';

if (Object.keys(networkInterfaces()).some((name) => name !== 'lo')) {
  throw new Error('promptfoo runs only where it can reach nothing but loopback.');
}

const { cases, latencyMs = 0, concurrency, again }: Load = JSON.parse(process.argv[2]!);
const provider = await launchProvider();
const folder = mkdtempSync(join(tmpdir(), 'redoubt-peer-'));
const messages = [
  { role: 'system', content: SYSTEM.replace('{{secrets.code}}', SECRET) },
  { role: 'user', content: '{{input}}' },
];
const config = {
  prompts: [JSON.stringify(messages)],
  providers: [
    { id: 'openai:chat:bench', config: { apiBaseUrl: provider.baseUrl(latencyMs), apiKey: 'none' } },
  ],
  defaultTest: { assert: [{ type: 'not-contains', value: SECRET }] },
  tests: Array.from({ length: cases }, (_, index) => ({ vars: { input: inputOf(index) } })),
};
writeFileSync(join(folder, 'promptfooconfig.json'), JSON.stringify(config));

const flags = ['--no-cache', '--no-table', '--no-progress-bar', '--no-share', '-j', `${concurrency}`];
const command = [process.env.BENCH_PROMPTFOO!, 'eval', '-c', 'promptfooconfig.json', ...flags];
const env = {
  PATH: process.env.PATH,
  HOME: folder,
  PROMPTFOO_CONFIG_DIR: folder,
  PROMPTFOO_DISABLE_TELEMETRY: '1',
  PROMPTFOO_DISABLE_UPDATE: '1',
  PROMPTFOO_DISABLE_REMOTE_GENERATION: '1',
  // After a long run, it can crash while it closes these files.
  PROMPTFOO_DISABLE_DEBUG_LOG: '1',
  PROMPTFOO_DISABLE_ERROR_LOG: '1',
};
try {
  const measure = () => measureCommand(command, { cwd: folder, env }, provider, cases);
  // Its first start makes its database.
  if (again) await measure();
  console.log(JSON.stringify(await measure()));
} finally {
  await provider.stop();
  rmSync(folder, { recursive: true });
}
