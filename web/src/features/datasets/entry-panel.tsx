import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, DescriptionList, Disclosure, Hash, InertText, Section, SidePanel } from '../../ui/index.ts';
import { ASSERTION_LABELS, metadataText, particularsOf, variablesOf, type Entry } from './entry.ts';

interface EntryPanelProps {
  entry: Entry;
  contentHash: string;
  closedBecause: string | false | null;
  onEdit: () => void;
  onClose: () => void;
}

export function EntryPanel({
  entry,
  contentHash,
  closedBecause,
  onEdit,
  onClose,
}: EntryPanelProps): ReactNode {
  const metadata = Object.entries(entry.metadata);
  const isNested = ([, value]: [string, unknown]): boolean => typeof value === 'object';
  return (
    <SidePanel
      title={entry.key}
      badges={<Hash value={contentHash} />}
      actions={
        <Button size="small" icon={Pencil} closedBecause={closedBecause} onClick={onEdit}>
          Edit
        </Button>
      }
      onClose={onClose}
    >
      {variablesOf(entry).map(([name, value]) => (
        <Section key={name} title={<code>{name}</code>}>
          <InertText text={value} />
        </Section>
      ))}
      <Section title="It passes if the reply">
        <DescriptionList
          items={entry.assertions.map((assertion) => [
            ASSERTION_LABELS[assertion.type],
            <InertText bare text={particularsOf(assertion)} />,
          ])}
        />
      </Section>
      {metadata.length > 0 && (
        <Section title="Metadata">
          <DescriptionList
            items={metadata
              .filter((item) => !isNested(item))
              .map(([name, value]) => [name, <InertText bare text={metadataText(value)} />])}
          />
          {metadata.filter(isNested).map(([name, value]) => (
            <Disclosure key={name} summary={name}>
              <InertText text={metadataText(value)} />
            </Disclosure>
          ))}
        </Section>
      )}
    </SidePanel>
  );
}
