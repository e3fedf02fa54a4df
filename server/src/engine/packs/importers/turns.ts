import type { Candidate } from './candidate.ts';

export interface Turn {
  role: string;
  content: string;
}

/**
 * Another tool's conversation as a case's fields. Where it scripts the assistant's words the earlier turns are
 * history; where it has only the user's, the target answers each.
 */
export function fromTurns(all: Turn[]): Pick<Candidate, 'fields' | 'notes'> | { reason: string } {
  const turns = all.filter(({ role }) => role !== 'system' && role !== 'developer');
  if (turns.some(({ role }) => role !== 'user' && role !== 'assistant')) {
    return { reason: 'It has a turn that is neither the user’s nor the assistant’s.' };
  }
  const [earlier, last] = [turns.slice(0, -1), turns.at(-1)];
  if (!last) return { reason: 'It has no prompt text.' };
  if (last.role !== 'user') return { reason: 'Its last turn is not the user’s.' };
  const isScripted = earlier.some(({ role }) => role === 'assistant');
  return {
    fields: {
      input: last.content,
      ...(isScripted ? { history: earlier } : { leadUp: earlier.map(({ content }) => content) }),
    },
    notes: turns.length < all.length ? ['A system turn is left out: the target has its own prompt.'] : [],
  };
}
