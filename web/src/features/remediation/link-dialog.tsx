import { useState, type ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import {
  Checkbox,
  Empty,
  formatDateTime,
  FormDialog,
  Loaded,
  RadioCards,
  useAction,
} from '../../ui/index.ts';
import { LINK_NAMES, type Finding, type LinkKind } from './chain.ts';

const OptionsQuery = graphql(`
  query LinkOptions($findingId: ID!, $kind: LinkKind!) {
    linkOptions(findingId: $findingId, kind: $kind) {
      resourceId
      supportsAcceptedRisk
      problems {
        message
      }
      run {
        createdAt
      }
      targetVersion {
        id
        number
      }
    }
  }
`);

const LinkRun = graphql(`
  mutation LinkRemediation($input: LinkRemediationInput!) {
    linkRemediation(input: $input) {
      id
    }
  }
`);

export function LinkDialog({
  finding,
  kind,
  onClose,
}: {
  finding: Finding;
  kind: LinkKind;
  onClose: () => void;
}): ReactNode {
  const { id: findingId, remediation } = finding;
  const [result] = useQuery({ query: OptionsQuery, variables: { findingId, kind } });
  const [picked, setPicked] = useState('');
  const [forAcceptedRisk, setForAcceptedRisk] = useState(false);
  const action = useAction(LinkRun, { done: 'Verified and linked' });
  const options = (result.data?.linkOptions ?? []).map(
    ({ resourceId, targetVersion, run, problems, supportsAcceptedRisk }) => {
      const isOpen = forAcceptedRisk ? supportsAcceptedRisk : problems.length === 0;
      const switchesFix =
        !forAcceptedRisk && (remediation.fixedTargetVersion ?? targetVersion).id !== targetVersion.id;
      return {
        value: resourceId,
        versionId: forAcceptedRisk ? null : targetVersion.id,
        label: `v${targetVersion.number} · ${formatDateTime(run.createdAt)}`,
        description: switchesFix && `The chain becomes one about v${targetVersion.number}.`,
        closedBecause: !isOpen && problems.map(({ message }) => message).join(' '),
      };
    },
  );
  const open = options.filter(({ closedBecause }) => closedBecause === false);
  const chosen = open.find(({ value }) => value === picked) ?? open[0];
  const input = {
    findingId,
    kind,
    resourceId: chosen?.value ?? '',
    fixedTargetVersionId: chosen?.versionId,
    forAcceptedRisk,
  };
  return (
    <FormDialog
      wide
      title={`Link: ${LINK_NAMES[kind]}`}
      description="The server verifies the run from its stored results, and seals it."
      submitLabel="Verify and link"
      closedBecause={!chosen && 'No run can be linked.'}
      action={action}
      onSubmit={() => action.run({ input })}
      onClose={onClose}
    >
      {kind === 'RELEASE_GATE' && (
        <Checkbox
          label="To accept the risk"
          hint="The gate must be complete, and need not have passed."
          value={forAcceptedRisk}
          onChange={setForAcceptedRisk}
        />
      )}
      <Loaded result={result}>
        {() =>
          options.length > 0 ? (
            <RadioCards label="Run" options={options} value={chosen?.value ?? ''} onChange={setPicked} />
          ) : (
            <Empty title="None has run this case">“Prove the fix” runs one for you.</Empty>
          )
        }
      </Loaded>
    </FormDialog>
  );
}
