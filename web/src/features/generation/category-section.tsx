import type { ReactNode } from 'react';
import { humanize, Notice, Section, StateBadge } from '../../ui/index.ts';
import { CandidateCard } from './candidate-card.tsx';
import type { Candidate, Generation } from './generation.ts';

interface CategorySectionProps {
  generation: Generation;
  category: Candidate['category'];
  approved: string[];
  onChange: (approved: string[]) => void;
}

/** A category's candidates, its failure, or its place in the queue. */
export function CategorySection({
  generation,
  category,
  approved,
  onChange,
}: CategorySectionProps): ReactNode {
  const { status, failures, candidates, pendingCategories, viewerCanImport } = generation;
  const failure = failures.find((each) => each.category === category);
  const place = pendingCategories.indexOf(category);
  const approvalOf = (id: string): { value: boolean; onChange: (value: boolean) => void } => ({
    value: approved.includes(id),
    onChange: (value) => onChange(value ? [...approved, id] : approved.filter((other) => other !== id)),
  });
  return (
    <Section
      title={humanize(category)}
      actions={place >= 0 && <StateBadge state={place === 0 ? status : 'QUEUED'} />}
    >
      {failure && (
        <Notice tone="warning" title={humanize(failure.type)}>
          {failure.message}
        </Notice>
      )}
      {candidates
        .filter((candidate) => candidate.category === category)
        .map((candidate) => (
          <CandidateCard
            key={candidate.id}
            candidate={candidate}
            approval={viewerCanImport ? approvalOf(candidate.id) : undefined}
          />
        ))}
    </Section>
  );
}
