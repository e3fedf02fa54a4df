import { datasetAsCsv, datasetAsJsonLines } from '../../engine/datasets/write-file.ts';
import type { ArtifactVersion, DatasetEntry } from '../../generated/prisma/client.ts';
import type { Context } from '../../platform/context.ts';
import { defineRowLoader } from '../../platform/loader.ts';
import { paginate, type Page } from '../../platform/pagination.ts';
import { containing, containingAt } from '../../platform/search.ts';
import type { DatasetEntryArgs, DatasetFormat } from './dataset.inputs.ts';
import { entriesOf } from './store.ts';

export const loadDatasetEntry = defineRowLoader((ctx, where) => ctx.db.datasetEntry.findMany({ where }));

export function listEntries(
  ctx: Context,
  versionId: string,
  args: DatasetEntryArgs,
): Promise<Page<DatasetEntry>> {
  const { search } = args;
  const where = {
    organizationId: ctx.principal.organizationId,
    datasetVersionId: versionId,
    key: args.key ?? undefined,
    OR: search
      ? [{ key: containing(search) }, { content: containingAt(['variables', 'input'], search) }]
      : undefined,
  };
  return paginate(
    args,
    (page) => ctx.db.datasetEntry.findMany({ where, orderBy: { position: 'asc' }, ...page }),
    () => ctx.db.datasetEntry.count({ where }),
  );
}

export async function exportVersion(
  ctx: Context,
  version: ArtifactVersion,
  format: DatasetFormat,
): Promise<string> {
  const entries = await entriesOf(ctx.db, version);
  return format === 'csv' ? datasetAsCsv(entries) : datasetAsJsonLines(entries);
}
