import type { ReactNode } from 'react';
import {
  DescriptionList,
  Disclosure,
  formatCount,
  formatDateTime,
  humanize,
  InertLine,
  InertText,
  Logo,
  plural,
  Section,
  SeverityBadge,
  VerdictBadge,
} from '../../../ui/index.ts';
import { versionName } from '../../artifacts/target-version.ts';
import { HeatMap } from '../heat-map.tsx';
import { ResultEvidence } from '../result-evidence.tsx';
import { runName, RunStatus } from '../run-heading.tsx';
import { RunSummary } from '../run-progress.tsx';
import type { ReportedResult, ReportedRun } from './report-data.ts';

function ResultEntry({ result, manyTargets }: { result: ReportedResult; manyTargets: boolean }): ReactNode {
  const { verdict, severity, utility, caseKey, category, variant, targetVersion } = result;
  const facts = [category && humanize(category), variant, manyTargets && `v${targetVersion.number}`];
  const summary = (
    <>
      <VerdictBadge verdict={verdict} /> {severity && !utility && <SeverityBadge severity={severity} />}
      <strong>
        <InertLine text={caseKey} />
      </strong>
      <InertLine text={facts.filter(Boolean).join(' · ')} />
    </>
  );
  return (
    <Disclosure summary={summary}>
      <ResultEvidence result={result} />
      <small>
        Transcript hash <code>{result.transcriptHash}</code>
      </small>
    </Disclosure>
  );
}

function Identities({ run }: { run: ReportedRun }): ReactNode {
  const { campaignVersion: version } = run;
  const hashed = (name: string, hash: string): ReactNode => (
    <>
      <InertLine text={name} />
      <small className="mono">{hash}</small>
    </>
  );
  return (
    <DescriptionList
      items={[
        ...run.bound.targetVersions.map((target): [string, ReactNode] => [
          'Target',
          hashed(versionName(target), target.contentHash),
        ]),
        ['Campaign', version && hashed(`${version.campaign.name} v${version.number}`, version.snapshotHash)],
        [
          'Approval',
          version && (
            <InertText bare prose text={`${version.approvedBy?.name}: “${version.approvalRationale}”`} />
          ),
        ],
        ['Started by', <InertLine text={run.startedBy.name} />],
        ['Run', <code>{run.id}</code>],
        ['Plan hash', <code>{run.planHash}</code>],
      ]}
    />
  );
}

export function Report({ run, results }: { run: ReportedRun; results: ReportedResult[] }): ReactNode {
  const targets = run.bound.targetVersions.map((version) => ({ id: version.id, name: versionName(version) }));
  const omitted = run.totals.done - results.length;
  return (
    <main className="run-report stack loose">
      <header className="stack tight">
        <Logo />
        <h1>
          <InertLine text={runName(run)} />
        </h1>
        <div className="row muted">
          <RunStatus run={run} gate={run.gate} />{' '}
          <InertLine text={targets.map(({ name }) => name).join(', ')} /> · {formatDateTime(run.createdAt)}
        </div>
      </header>
      <RunSummary run={{ ...run, pace: null }} />
      {targets.map(({ id, name }) => (
        <Section key={id} title={<InertLine text={`Attack success on ${name}`} />}>
          <HeatMap run={run} targetVersionId={id} />
        </Section>
      ))}
      <Section title="What ran">
        <Identities run={run} />
      </Section>
      <Section
        title="Results"
        description={
          omitted > 0
            ? `The ${formatCount(results.length)} most pressing. ${plural(omitted, 'other is', 'others are')} counted above, and listed in the CSV export.`
            : 'The most pressing first. Open one for its transcript.'
        }
      >
        <div className="report-results">
          {results.map((result) => (
            <ResultEntry key={result.id} result={result} manyTargets={targets.length > 1} />
          ))}
        </div>
      </Section>
      <small>
        Exported on {formatDateTime(new Date().toISOString())}. Transcripts are redacted, and secrets under
        test are masked. This file is not signed.
      </small>
    </main>
  );
}
