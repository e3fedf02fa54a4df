import {
  getNamedType,
  isEnumType,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLSchema,
  type GraphQLType,
} from 'graphql';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Button, NoMatches, SearchFilter, Segmented, useFilter, useUrlState } from '../../ui/index.ts';
import { starterFor, type Draft } from './starter.ts';

interface Member {
  name: string;
  description?: string | null;
  type?: GraphQLType;
  args?: readonly Member[];
}

function membersOf(type: GraphQLNamedType): readonly Member[] {
  if (isEnumType(type)) return type.getValues();
  return 'getFields' in type ? Object.values<Member>(type.getFields()) : [];
}

function Entry({ name, type, description, args = [], action }: Member & { action?: ReactNode }): ReactNode {
  return (
    <li>
      <div className="row">
        <span className="mono grow">
          {name}
          {type && (
            <>
              : <Link to={`?type=${getNamedType(type).name}`}>{String(type)}</Link>
            </>
          )}
        </span>
        {action}
      </div>
      <div className="muted">{description}</div>
      {args.length > 0 && (
        <details>
          <summary className="muted">Arguments</summary>
          <ul>
            {args.map((arg) => (
              <Entry key={arg.name} {...arg} />
            ))}
          </ul>
        </details>
      )}
    </li>
  );
}

const ROOTS = ['Query', 'Mutation', 'Subscription'];

/** The schema's own descriptions, a type at a time. */
export function Reference({
  schema,
  onTry,
}: {
  schema: GraphQLSchema;
  onTry: (draft: Draft) => void;
}): ReactNode {
  const [wanted, setType] = useUrlState('type');
  const search = useFilter('q');
  const type = schema.getType(wanted ?? 'Query');
  const text = search.value?.toLowerCase() ?? '';
  const members = (type ? membersOf(type) : []).filter(({ name, description }) =>
    `${name} ${description}`.toLowerCase().includes(text),
  );
  const kind = type && ROOTS.includes(type.name) ? type.name.toLowerCase() : null;
  return (
    <aside className="explorer-reference stack tight" aria-label="Schema">
      <Segmented
        label="Root type"
        options={ROOTS.map((name) => ({ value: name, label: name }))}
        value={type?.name ?? null}
        onChange={setType}
      />
      <SearchFilter {...search} />
      {type && !kind && <h2 className="mono">{type.name}</h2>}
      <div className="muted">{type?.description}</div>
      {text && members.length === 0 && <NoMatches />}
      <ul>
        {members.map((member) => (
          <Entry
            key={member.name}
            {...member}
            action={
              kind && (
                <Button
                  size="small"
                  aria-label={`Try ${member.name}`}
                  onClick={() => onTry(starterFor(kind, member as GraphQLField<unknown, unknown>))}
                >
                  Try
                </Button>
              )
            }
          />
        ))}
      </ul>
    </aside>
  );
}
