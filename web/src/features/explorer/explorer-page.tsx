import {
  buildClientSchema,
  getIntrospectionQuery,
  type GraphQLSchema,
  type IntrospectionQuery,
} from 'graphql';
import { Play, Square } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useQuery } from 'urql';
import { Button, Empty, InertText, Loaded, Loading, Notice, Page } from '../../ui/index.ts';
import { Editor } from './editor.tsx';
import { Reference } from './reference.tsx';
import type { Draft } from './starter.ts';
import { useOperation } from './use-operation.ts';
import './explorer.css';

const INTROSPECTION = getIntrospectionQuery();

const FIRST_DRAFT: Draft = {
  query: `# Ctrl+Space completes, and Ctrl+Enter runs.
{
  findings(first: 5) {
    totalCount
    nodes {
      caseKey
      severity
      state
    }
  }
}`,
  variables: '{}',
};

function Explorer({ introspection }: { introspection: IntrospectionQuery }): ReactNode {
  const [schema] = useState<GraphQLSchema>(() => buildClientSchema(introspection));
  // Not in the URL, where variables would leave secrets in the browser's history.
  const [draft, setDraft] = useState(FIRST_DRAFT);
  const { run, stop, reply, problem, isRunning } = useOperation();
  const bind = (part: keyof Draft) => ({
    value: draft[part],
    onChange: (text: string) => setDraft((current) => ({ ...current, [part]: text })),
    onRun: () => run(draft),
  });
  return (
    <div className="explorer">
      <Reference schema={schema} onTry={setDraft} />
      <div className="explorer-request">
        <div className="row">
          <h2 className="grow">Operation</h2>
          {isRunning ? (
            <Button icon={Square} onClick={stop}>
              Stop
            </Button>
          ) : (
            <Button variant="primary" icon={Play} onClick={() => run(draft)}>
              Run
            </Button>
          )}
        </div>
        <Editor label="Operation" schema={schema} {...bind('query')} />
        <h2>Variables</h2>
        <Editor label="Variables" {...bind('variables')} />
      </div>
      <section className="explorer-reply" aria-label="Reply" tabIndex={0}>
        {problem ? (
          <Notice tone="danger">{problem}</Notice>
        ) : reply ? (
          <InertText bare text={reply} />
        ) : isRunning ? (
          <Loading />
        ) : (
          <Empty title="No reply yet">
            An operation runs as you, on real data. A script sends the same to /graphql with an API key.
          </Empty>
        )}
      </section>
    </div>
  );
}

export default function ExplorerPage(): ReactNode {
  const [result] = useQuery<IntrospectionQuery>({ query: INTROSPECTION });
  return (
    <Page title="API explorer">
      <Loaded result={result}>{(introspection) => <Explorer introspection={introspection} />}</Loaded>
    </Page>
  );
}
