// `npm run example:remediation -- --out DIR`: proves a fix on a throwaway instance, and writes the signed report.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build, install } from '../../scripts/checkout.js';
import { requirePrograms } from '../../scripts/system.js';
import { proveTheFix } from './prove-the-fix.js';
import { withThrowawayInstance } from './throwaway.js';

function outFolder() {
  try {
    const { out } = parseArgs({ options: { out: { type: 'string' } } }).values;
    if (!out) throw new Error('Name a folder for the report.');
    // npm runs scripts in the package's folder, and the path is relative to the user's.
    const folder = resolve(process.env.INIT_CWD ?? '.', out);
    mkdirSync(folder, { recursive: true });
    return folder;
  } catch (error) {
    console.error(`${error.message}\nUsage: npm run example:remediation -- --out DIR`);
    process.exit(2);
  }
}

const out = outFolder();
install();
build(['build:server']);
await requirePrograms(['PostgreSQL']);

const { jws, keys } = await withThrowawayInstance(proveTheFix);
const [reportFile, keysFile] = [join(out, 'report.jws'), join(out, 'keys.json')];
writeFileSync(reportFile, jws);
writeFileSync(keysFile, `${JSON.stringify(keys, null, 2)}\n`);
console.log(`${reportFile}\n${keysFile}`);
console.error('Check them offline with: npm run -s redoubt -- verify REPORT --keys KEYS');
