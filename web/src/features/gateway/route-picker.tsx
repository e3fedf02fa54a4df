import { useEffect, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useQuery } from 'urql';
import { graphql, type ResultOf } from '../../app/graphql.ts';
import { SelectField, type Bound, type FieldProps, type Option } from '../../ui/index.ts';

export type RouteChoice = ReturnType<typeof graphql.scalar<'RouteInput'>>;

const RouteOptionsQuery = graphql(`
  query RouteOptions {
    connections(first: 200) {
      nodes {
        id
        name
        models {
          model
          price {
            source
          }
        }
      }
    }
    routingProfiles(first: 200) {
      nodes {
        id
        name
      }
    }
  }
`);

function keyOf(route: RouteChoice | null): string {
  if (route?.routingProfileId) return route.routingProfileId;
  return route?.connectionId && route.model ? `${route.connectionId} ${route.model}` : '';
}

function optionsFrom(
  data: ResultOf<typeof RouteOptionsQuery> | undefined,
  modelsOnly: boolean,
): (Option & { route: RouteChoice })[] {
  const models = (data?.connections.nodes ?? []).flatMap((connection) =>
    connection.models.map(({ model, price }) => ({
      route: { connectionId: connection.id, model },
      label: `${model} · ${connection.name}`,
      closedBecause: !price && 'needs a price',
    })),
  );
  const profiles = (modelsOnly ? [] : (data?.routingProfiles.nodes ?? [])).map(({ id, name }) => ({
    route: { routingProfileId: id },
    label: `${name} · routing profile`,
  }));
  return [...models, ...profiles].map((option) => ({ ...option, value: keyOf(option.route) }));
}

interface RoutePickerProps extends FieldProps, Bound<RouteChoice | null> {
  /** Offers "None". Otherwise a sole model is chosen without asking. */
  optional?: boolean;
  /** Leaves routing profiles out. */
  modelsOnly?: boolean;
}

/** Chooses a connection's model, or a routing profile. The value serves as a `RouteInput`. */
export function RoutePicker({
  value,
  onChange,
  optional,
  modelsOnly = false,
  hint,
  ...field
}: RoutePickerProps): ReactNode {
  const [{ data, error }] = useQuery({ query: RouteOptionsQuery });
  const options = optionsFrom(data, modelsOnly);
  const chosen = keyOf(value);
  const usable = options.filter(({ closedBecause }) => !closedBecause);
  const sole = !optional && !chosen && usable.length === 1 ? usable[0]?.route : undefined;
  useEffect(() => {
    if (sole) onChange(sole);
  }, [sole, onChange]);

  const unlisted = chosen && !options.some((option) => option.value === chosen);
  const unlistedLabel = `${value?.model ?? 'A routing profile'}${data ? ' (no longer offered)' : ''}`;
  const nothingToChoose = (
    <>
      No model with a price is connected yet.{' '}
      <Link to={options.length > 0 ? '/connections' : '/connections?new=1'}>
        {options.length > 0 ? 'Set a price' : 'Connect one'}
      </Link>
    </>
  );
  return (
    <SelectField
      {...field}
      error={field.error || (error && 'The models could not be loaded.')}
      hint={data && usable.length === 0 ? nothingToChoose : hint}
      required={!optional}
      placeholder={optional ? 'None' : 'Choose a model'}
      options={unlisted ? [{ value: chosen, label: unlistedLabel }, ...options] : options}
      value={chosen}
      onChange={(key) => onChange(options.find((option) => option.value === key)?.route ?? null)}
    />
  );
}
