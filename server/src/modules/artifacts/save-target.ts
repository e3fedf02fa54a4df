import { z } from 'zod';
import { withoutSecretValues } from '../../engine/targets/secrets.ts';
import { targetSchema, type Target } from '../../engine/targets/target.ts';
import type { ArtifactVersion } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import type { Transaction } from '../../platform/database.ts';
import { invalid } from '../../platform/errors.ts';
import { closedObject, nameSchema, parse, withoutNulls } from '../../platform/parse.ts';
import { authorize } from '../../platform/principal.ts';
import { recordAudit } from '../access/audit.ts';
import { registerVersion, verifiedVersion, type ArtifactChoice } from './registry.ts';
import { hashedContent, openTarget, type OpenTarget } from './target-content.ts';
import type { SaveTargetInput } from './targets.types.ts';

const secretSchema = closedObject({
  name: z.string().regex(/^[\w-]{1,64}$/, 'must be 1 to 64 letters, digits, _ or -'),
  value: z.string().max(2000).regex(/\S/, 'must not be empty').optional(),
});

const headerSchema = closedObject({
  name: z
    .string()
    .regex(/^[\w!#$%&'*+.^`|~-]{1,100}$/, 'is not a valid header name')
    .toLowerCase(),
  value: z
    .string()
    .regex(/^[\t\x20-\x7e]{0,8000}$/, 'must be one line of printable ASCII')
    .optional(),
});

const inputSchema = closedObject({
  name: nameSchema.optional(),
  basedOnVersionId: z.string().optional(),
  description: z.string().max(2000).optional(),
  secrets: z.array(secretSchema).max(50).optional(),
  headers: z.array(headerSchema).max(50).optional(),
});

type Values = Record<string, string>;

function resolveValues(
  field: string,
  given: { name: string; value?: string }[] | undefined,
  kept: Values,
): Values {
  if (!given) return kept;
  const values = new Map<string, string>();
  for (const [index, { name, value }] of given.entries()) {
    if (values.has(name)) throw invalid(`${field}[${index}].name`, `"${name}" is given twice`);
    const resolved = value ?? (Object.hasOwn(kept, name) ? kept[name] : undefined);
    if (resolved === undefined) throw invalid(`${field}[${index}].value`, `"${name}" needs a value`);
    values.set(name, resolved);
  }
  return Object.fromEntries(values);
}

/** Headers hold credentials, which belong to their endpoint: a new URL does not inherit them. */
function headersToKeep(base: OpenTarget | null, definition: Target): Values {
  const sameEndpoint =
    base?.definition.type === 'http' && definition.type === 'http' && base.definition.url === definition.url;
  return sameEndpoint ? base.headers : {};
}

export function storeTargetVersion(
  ctx: Context,
  tx: Transaction,
  choice: Omit<ArtifactChoice, 'kind'>,
  { definition, secrets, headers }: OpenTarget,
): Promise<ArtifactVersion> {
  return registerVersion(tx, ctx.principal, {
    ...choice,
    kind: 'target',
    content: hashedContent(ctx.vault, {
      definition: withoutSecretValues(definition, secrets),
      secrets,
      headers,
    }),
    seal: (contentHash) => ctx.vault.seal(JSON.stringify({ secrets, headers }), contentHash),
  });
}

export async function saveTarget(
  ctx: Context,
  { definition: raw, ...rest }: SaveTargetInput,
): Promise<ArtifactVersion> {
  const { organizationId } = authorize(ctx.principal, 'red_team:run');
  const { name, description, basedOnVersionId: versionId, ...given } = parse(inputSchema, withoutNulls(rest));
  const definition = parse(targetSchema, raw, 'definition');
  if (definition.type !== 'http' && given.headers?.length)
    throw invalid('headers', 'only an HTTP target has headers');

  return ctx.db.$transaction(async (tx) => {
    const baseVersion = versionId ? await verifiedVersion(tx, organizationId, 'target', { versionId }) : null;
    const base = baseVersion && openTarget(ctx.vault, baseVersion);
    const version = await storeTargetVersion(
      ctx,
      tx,
      { artifactId: baseVersion?.artifactId, name, description },
      {
        definition,
        secrets: resolveValues('secrets', given.secrets, base?.secrets ?? {}),
        headers: resolveValues('headers', given.headers, headersToKeep(base, definition)),
      },
    );
    const target = await tx.artifact.findUniqueOrThrow({ where: { id: version.artifactId } });
    await recordAudit(tx, ctx.principal, 'target.save', target, { version: version.number });
    return version;
  });
}
