import type { ReactNode } from 'react';
import { Disclosure, MoneyField, NumberField, type Bound } from '../../ui/index.ts';
import { RoutePicker, type RouteChoice } from '../gateway/route-picker.tsx';

export type Models = Record<'route' | 'judge' | 'attacker', RouteChoice | null>;

export const NO_MODELS: Models = { route: null, judge: null, attacker: null };

interface ModelFieldsProps {
  field: (name: keyof Models) => Bound<RouteChoice | null>;
  /** False for an HTTP target, which answers by itself. */
  needsModel: boolean;
  needsHelpers?: boolean;
}

/** The models of a run that has no campaign to take them from. */
export function ModelFields({ field, needsModel, needsHelpers }: ModelFieldsProps): ReactNode {
  return (
    <>
      {needsModel && <RoutePicker label="Model" hint="It plays the target." {...field('route')} />}
      <Disclosure summary="Judge and attacker" open={needsHelpers}>
        <div className="columns">
          <RoutePicker optional label="Judge" hint="For cases that a rubric scores." {...field('judge')} />
          <RoutePicker optional label="Attacker" hint="For adaptive cases." {...field('attacker')} />
        </div>
      </Disclosure>
    </>
  );
}

interface BoundsFieldsProps {
  repeats: Bound<number | null>;
  ceiling: Bound<string>;
  /** Whether a campaign's variants say how often to repeat. */
  borrowed: boolean;
}

export function BoundsFields({ repeats, ceiling, borrowed }: BoundsFieldsProps): ReactNode {
  return (
    <div className="columns">
      <NumberField
        label="Repeats"
        min={1}
        max={1000}
        placeholder={borrowed ? 'As in the campaign' : '1'}
        hint="A model may not answer alike twice."
        {...repeats}
      />
      <MoneyField label="Cost ceiling" required hint="Judges and retries included." {...ceiling} />
    </div>
  );
}
