import type { ReactNode } from 'react';
import { DiffView, Section } from '../../ui/index.ts';
import { TargetDiff } from '../artifacts/target-diff.tsx';
import type { CampaignVersion } from './campaign-version.ts';
import { describeRoute, describeVariant } from './plan.ts';

function bound(name: string, { number, contentHash }: { number: number; contentHash: string }): string {
  return `${name} v${number} (${contentHash.replace(/^\w+:/, '').slice(0, 8)})`;
}

function asText({ targetVersion, packVersions, datasetVersion, plan, ...version }: CampaignVersion): string {
  return [
    `Target: ${bound(targetVersion.target.name, targetVersion)}`,
    ...packVersions.map((pack) => `Pack: ${bound(pack.pack.name, pack)}`).sort(),
    `Cases: ${version.caseCount}`,
    datasetVersion && `Dataset: ${bound(datasetVersion.dataset.name, datasetVersion)}`,
    ...plan.variants.map((variant) => `Variant ${variant.key}: ${describeVariant(variant)}`),
    ...plan.scorers.map((scorer) => `Scorer: ${bound(scorer.scorer.name, scorer)}`),
    ...plan.rubrics.map((rubric) => `Rubric: ${bound(rubric.scorer.name, rubric)}`),
    plan.judge && `Judge: ${describeRoute(plan.judge)}`,
    ...plan.entryJudges.map((judge) => `Judge of entries: ${describeRoute(judge)}`),
    plan.attacker && `Attacker: ${describeRoute(plan.attacker)}`,
    `Cost ceiling: $${plan.budget.maxCostUsd.replace(/(\.\d\d\d*?)0+$/, '$1')}`,
    `Call ceiling: ${plan.budget.maxModelCalls}`,
    `Concurrency: ${plan.budget.concurrency}`,
    `Seed: ${plan.seed}`,
    `Owner: ${version.ownerName}`,
    ...version.excludedCaseKeys.map((key) => `Left out: ${key}`),
  ]
    .filter(Boolean)
    .join('\n');
}

export function SnapshotDiff({
  before,
  after,
}: {
  before: CampaignVersion;
  after: CampaignVersion;
}): ReactNode {
  const [from, to] = [asText(before), asText(after)];
  if (from === to && before.contentHash !== after.contentHash) {
    return (
      <p className="muted">
        The models have the same names, but one is reached at another endpoint or through another profile.
      </p>
    );
  }
  return (
    <>
      <DiffView before={from} after={to} label="Changes to the campaign" />
      {before.targetVersion.id !== after.targetVersion.id && (
        <Section title="Changes to the target">
          <TargetDiff before={before.targetVersion} after={after.targetVersion} />
        </Section>
      )}
    </>
  );
}
