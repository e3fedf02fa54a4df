import { parse } from '../../platform/parse.ts';
import type { Client } from '../client.ts';
import type { Connect, Connection } from '../connection.ts';
import { findTarget } from '../find-target.ts';
import type { Input } from '../graphql.ts';
import { severitySchema } from '../report/baseline.ts';
import { BY_RANK } from '../report/report.ts';
import { readScan } from '../scan/read-scan.ts';
import { withServer } from '../with-server.ts';
import { assign, decide, type DecideOptions } from './decide.ts';
import { ACTIVE_STATES, named, readWeaknesses, type Weakness } from './read.ts';
import { detailText, listText, type Format } from './show.ts';
import { shrink, type ShrinkOptions } from './shrink.ts';

export interface FindingsOptions extends DecideOptions, ShrinkOptions {
  target?: string;
  scan?: string;
  all?: boolean;
  severity?: string;
  to: string;
  format: Format;
  dataDir?: string;
}

export type FindingsAction = 'LIST' | 'SHOW' | 'SHRINK' | 'ASSIGN' | Input<'WeaknessDecision'>;

async function act(
  client: Client,
  connection: Connection,
  action: FindingsAction,
  names: string[],
  options: FindingsOptions,
): Promise<string | null> {
  const { format } = options;
  const least = parse(severitySchema.optional(), options.severity, '--severity');
  const filter = {
    targetId: options.target ? (await findTarget(client, options.target)).id : null,
    states: action === 'LIST' && !options.all ? ACTIVE_STATES : null,
    severities: least && BY_RANK.slice(BY_RANK.indexOf(least)),
  };
  const read = (): Promise<Weakness[]> => readWeaknesses(client, filter);
  if (action === 'LIST') return listText(await read(), format);
  const chosen = named(await read(), names);
  if (action === 'SHOW')
    return (await Promise.all(chosen.map((each) => detailText(client, each, format)))).join('\n');
  if (action === 'SHRINK') {
    for (const each of chosen) await shrink(client, connection, each, options);
    return null;
  }
  await (action === 'ASSIGN'
    ? assign(client, chosen, options.to)
    : decide(client, connection, chosen, action, options));
  return listText(
    named(
      await read(),
      chosen.map(({ id }) => id),
    ),
    format,
  );
}

export async function runFindings(
  connect: Connect,
  action: FindingsAction,
  names: string[],
  options: FindingsOptions,
): Promise<void> {
  const scan = options.scan ? await readScan(options.scan) : undefined;
  await withServer(connect, options, scan ? [scan] : [], async (client, connection) => {
    const text = await act(client, connection, action, names, {
      ...options,
      target: options.target ?? scan?.name,
    });
    if (text !== null) process.stdout.write(`${text}\n`);
  });
}
