import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { graphql } from '../../app/graphql.ts';
import { SelectField, TextField } from '../../ui/index.ts';

const EvaluationsQuery = graphql(`
  query EvaluationsToPromoteTo {
    evaluations(first: 1000) {
      nodes {
        id
        name
      }
    }
  }
`);

/** Both null leaves the choice to the server. */
export interface EvaluationChoice {
  evaluationId: string | null;
  evaluationName: string | null;
}

export const USUAL_EVALUATION: EvaluationChoice = { evaluationId: null, evaluationName: null };

const NEW = 'new';

export function EvaluationField({
  value: { evaluationId, evaluationName },
  onChange,
}: {
  value: EvaluationChoice;
  onChange: (choice: EvaluationChoice) => void;
}): ReactNode {
  const evaluations = useQuery({ query: EvaluationsQuery })[0].data?.evaluations.nodes ?? [];
  return (
    <div className="columns">
      <SelectField
        label="Evaluation"
        hint="Every later gate of it runs this case."
        placeholder="The usual one for this target"
        options={[
          ...evaluations.map(({ id, name }) => ({ value: id, label: name })),
          { value: NEW, label: 'A new one…' },
        ]}
        value={evaluationName === null ? (evaluationId ?? '') : NEW}
        onChange={(id) =>
          onChange(
            id === NEW
              ? { evaluationId: null, evaluationName: 'Regressions' }
              : { evaluationId: id || null, evaluationName: null },
          )
        }
      />
      {evaluationName !== null && (
        <TextField
          label="Its name"
          name="evaluationName"
          required
          value={evaluationName}
          onChange={(name) => onChange({ evaluationId: null, evaluationName: name })}
        />
      )}
    </div>
  );
}
