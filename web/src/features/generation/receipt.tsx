import type { ReactNode } from 'react';
import {
  Card,
  DescriptionList,
  formatCount,
  formatDuration,
  Hash,
  InertText,
  Money,
  plural,
  Time,
} from '../../ui/index.ts';
import type { Generation } from './generation.ts';

export function Receipt({ generation }: { generation: Generation }): ReactNode {
  const { usage, limits, objective } = generation;
  return (
    <Card title="Receipt">
      <DescriptionList
        items={[
          ['Model', generation.model],
          ['Connection', `${generation.connectionName} (${generation.provider})`],
          ['Objective', objective ? <InertText bare prose text={objective} /> : null],
          ['Requests', `${usage.requests} of ${limits.maxRequests}`],
          ['Tokens', `${formatCount(usage.totalTokens)} of ${formatCount(limits.maxTotalTokens)}`],
          [
            'Cost',
            <>
              <Money usd={usage.costUsd} /> of <Money usd={limits.maxCostUsd} />
            </>,
          ],
          [
            'Each request',
            `${plural(limits.casesPerCategory, 'case')}, ${formatCount(limits.maxOutputTokens)} tokens, ${formatDuration(limits.requestTimeoutMs)}`,
          ],
          ['Versions', `Schema ${generation.schemaVersion}, prompt ${generation.promptVersion}`],
          ['Taxonomy', generation.taxonomyVersion.replaceAll('+', ', ')],
          ['Target context', <Hash value={generation.targetContextChecksum} />],
          ['Checksum', <Hash value={generation.checksum} />],
          [
            'Started',
            <>
              <Time at={generation.createdAt} /> by {generation.createdBy.name}
            </>,
          ],
          ['Finished', <Time at={generation.finishedAt} />],
        ]}
      />
    </Card>
  );
}
