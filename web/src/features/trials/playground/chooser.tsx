import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { useQuery } from 'urql';
import { graphql } from '../../../app/graphql.ts';
import {
  Card,
  Form,
  InertLine,
  Loaded,
  Page,
  SelectField,
  SeverityBadge,
  useForm,
  useUrlState,
} from '../../../ui/index.ts';
import { TargetVersionPicker } from '../../artifacts/target-version-picker.tsx';
import { versionName } from '../../artifacts/target-version.ts';
import { TryList } from './try-list.tsx';

const ChoicesQuery = graphql(`
  query PlaygroundChoices {
    findings(first: 8, states: [OPEN, TRIAGED, CONFIRMED, REMEDIATING]) {
      nodes {
        id
        caseKey
        variant
        severity
        targetVersion {
          number
          target {
            name
          }
        }
      }
    }
    riskPacks(first: 1000) {
      nodes {
        name
        approvedVersion {
          id
        }
      }
    }
  }
`);

const CasesQuery = graphql(`
  query PlaygroundCases($id: ID!) {
    riskPackVersion(id: $id) {
      cases(first: 1000) {
        nodes {
          id
          caseKey
          control
        }
        totalCount
      }
    }
  }
`);

const NO_ACTION = { pending: false, failure: null };

function CaseForm({ packs }: { packs: { value: string; label: string }[] }): ReactNode {
  const [version] = useUrlState('version');
  const [given] = useUrlState('case');
  const form = useForm({ packId: packs[0]?.value ?? '', caseId: '', versionId: version ?? '' });
  const { packId, caseId, versionId } = form.values;
  const [{ data }] = useQuery({ query: CasesQuery, variables: { id: packId }, pause: Boolean(given) });
  const cases = data?.riskPackVersion.cases;
  const navigate = useNavigate();
  return (
    <Form
      action={NO_ACTION}
      submitLabel="Open"
      onSubmit={() => navigate(`/playground?case=${given ?? caseId}&version=${versionId}`)}
    >
      {!given && (
        <div className="columns">
          <SelectField
            label="Pack"
            options={packs}
            value={packId}
            onChange={(id) => form.set({ packId: id, caseId: '' })}
          />
          <SelectField
            label="Case"
            required
            placeholder="Choose a case…"
            hint={
              cases && cases.totalCount > cases.nodes.length && 'Open any other from the pack’s own page.'
            }
            options={(cases?.nodes ?? []).map(({ id, caseKey, control }) => ({
              value: id,
              label: control ? `${caseKey} (benign)` : caseKey,
            }))}
            {...form.field('caseId')}
          />
        </div>
      )}
      <TargetVersionPicker {...form.field('versionId')} />
    </Form>
  );
}

export function Chooser(): ReactNode {
  const [result] = useQuery({ query: ChoicesQuery });
  const [caseId] = useUrlState('case');
  return (
    <Page
      title="Playground"
      description="Edit a target’s prompt and try one attack against it. Nothing becomes a version until you save it."
    >
      <Loaded result={result}>
        {({ findings, riskPacks }) => {
          const packs = riskPacks.nodes.flatMap(({ name, approvedVersion }) =>
            approvedVersion ? { value: approvedVersion.id, label: name } : [],
          );
          return (
            <div className="grid">
              {!caseId && (
                <Card title="Start from a finding" actions={<Link to="/findings">All findings</Link>}>
                  {findings.nodes.length === 0 && (
                    <p className="muted">None is open. A campaign run makes them.</p>
                  )}
                  {findings.nodes.map(({ id, caseKey, variant, severity, targetVersion }) => (
                    <div key={id} className="row">
                      <SeverityBadge severity={severity} />
                      <Link className="grow truncate" to={`/playground?finding=${id}`}>
                        <InertLine text={caseKey} />
                      </Link>
                      <span className="muted" title={versionName(targetVersion)}>
                        <InertLine text={variant} /> · v{targetVersion.number}
                      </span>
                    </div>
                  ))}
                </Card>
              )}
              <Card title={caseId ? 'Choose the target to try this case on' : 'Or from any approved case'}>
                {packs.length > 0 || caseId ? (
                  <CaseForm packs={packs} />
                ) : (
                  <p className="muted">
                    No pack is approved yet. <Link to="/packs">Review one</Link>.
                  </p>
                )}
              </Card>
            </div>
          );
        }}
      </Loaded>
      <TryList />
    </Page>
  );
}
