import { z } from 'zod';
import type { PayloadOf } from '../../engine/reports/payload.ts';
import { parse } from '../../platform/parse.ts';
import type { Connect } from '../connection.ts';
import { findVersionId } from '../find-target.ts';
import { graphql } from '../graphql.ts';
import { daySchema } from '../report/baseline.ts';
import { asLines, describeAssessment } from '../report/signed.ts';
import { readScan } from '../scan/read-scan.ts';
import { registerTarget } from '../scan/register.ts';
import { writeSigned } from '../signed-files.ts';
import { inert, say } from '../terminal.ts';
import { withServer } from '../with-server.ts';

export interface AssessOptions {
  targetVersion?: string;
  audience: string;
  expires?: string;
  out: string;
  dataDir?: string;
}

const SIGN = graphql(`
  mutation ($input: SignAssessmentInput!) {
    signAssessment(input: $input) {
      id
      jws
      payload
    }
  }
`);

export async function runAssess(connect: Connect, target: string, options: AssessOptions): Promise<void> {
  const number = parse(z.coerce.number().int().min(1).optional(), options.targetVersion, '--target-version');
  const expires = parse(daySchema.optional(), options.expires, '--expires');
  const scan = /\.(ya?ml|json)$/i.test(target) ? await readScan(target) : undefined;
  await withServer(connect, options, [], async (client) => {
    const targetVersionId =
      scan && !number
        ? await registerTarget(client, scan)
        : await findVersionId(client, scan?.name ?? target, number);
    const input = {
      targetVersionId,
      audience: options.audience,
      expiresAt: expires && `${expires}T23:59:59Z`,
    };
    const { signAssessment: report } = await client.request(SIGN, { input });
    process.stdout.write(
      `${asLines(describeAssessment(report.payload as PayloadOf<'ASSESSMENT'>))
        .map(inert)
        .join('\n')}\n`,
    );
    await writeSigned(client, options.out, 'assessment.jws', report.jws);
    say(`To print or share it, open /red-team/reports/${report.id} in the workbench.`);
  });
}
