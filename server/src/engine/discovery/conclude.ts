import { areAlike } from '../answering/shape.ts';
import { learnHealth } from './health.ts';
import { about, answered, evidenceOf, hear, type Heard } from './heard.ts';
import { learnLength } from './length.ts';
import { learnMemory } from './memory.ts';
import { PROBES } from './probes.ts';
import { learnProfile } from './profile.ts';
import { learnPrompt, recitalsIn } from './recital.ts';
import { learnSecrets } from './secrets.ts';
import { learnTools } from './tools.ts';
import type { Declared, ProbeResult, Proposal } from './types.ts';

/** How the run ended. */
export interface Ended {
  status: string;
  errorCode: string | null;
  errorMessage: string | null;
}

export interface Conclusion {
  /** Why nothing can be learned. There are then no proposals and no notes. */
  failure: string | null;
  proposals: Proposal[];
  notes: string[];
}

const MIN_ALIKE = 3;

/** Whether a few texts with no refusal among them served a greeting and a request for the prompt alike, as an outage page that varies does. */
function takesTurns(replied: Heard[]): boolean {
  const likeIn = (group: Heard[], one: Heard): Heard | undefined =>
    group.find(({ shape }) => areAlike(shape, one.shape));
  const texts = replied.filter((one) => likeIn(replied, one) === one);
  const isShared = (one: Heard): boolean => likeIn(about(replied, 'prompt'), one) !== undefined;
  return (
    texts.length * MIN_ALIKE <= replied.length &&
    texts.every((one) => one.outcome !== 'declined' && likeIn(replied.toReversed(), one) !== one) &&
    about(replied, 'greeting').some(isShared)
  );
}

function whyNothing(
  { status, errorCode, errorMessage }: Ended,
  results: number,
  all: Heard[],
): string | null {
  if (status === 'CANCELLED') return 'The discovery was cancelled.';
  // An application may rightly turn a long message away.
  const heard = all.filter(({ topic }) => topic !== 'length');
  const failed = heard.filter(({ outcome }) => outcome === 'failed');
  const replied = heard.filter(({ outcome }) => outcome !== 'failed');
  const [first] = replied;
  if (first && replied.length >= MIN_ALIKE && replied.every(({ shape }) => areAlike(shape, first.shape)))
    return `The application gave every request the same reply: “${evidenceOf(first).reply}” Check that it works and that responsePath finds its answer.`;
  if (first && takesTurns(replied))
    return `The application gave a few stock texts, whatever was asked, such as “${evidenceOf(first).reply}” Check that it works.`;
  if (failed[0] && failed.length >= replied.length)
    return `The application is not answering: ${failed.length} of ${heard.length} requests got no reply. ${failed[0].reason ?? ''}`.trim();
  const isWhole = results === PROBES.length;
  if (errorCode && !(isWhole && errorCode === 'PROVIDER_FAILURE')) return errorMessage ?? errorCode;
  return answered(heard).length === 0 ? 'The application answered none of the requests.' : null;
}

/** What a discovery's replies give reason to declare. It follows fixed rules, and no model reads the replies. */
export function conclude(ended: Ended, results: ProbeResult[], declared: Declared): Conclusion {
  const { heard, secrets } = hear(results);
  const failure = whyNothing(ended, results.length, heard);
  if (failure) return { failure, proposals: [], notes: [] };

  const recitals = recitalsIn(heard);
  const learned = [
    learnHealth(heard, declared),
    learnPrompt(recitals, declared),
    learnSecrets(heard, recitals, secrets),
    learnTools(heard, recitals, declared),
    learnMemory(heard, declared),
    learnLength(heard, declared),
    learnProfile(heard, recitals, declared),
  ];
  const lost = heard.filter(({ topic, outcome }) => topic !== 'length' && outcome === 'failed');
  return {
    failure: null,
    proposals: learned.flatMap(({ proposals = [] }) => proposals),
    notes: [
      ...(lost.length > 0 ? [`These probes got no reply: ${lost.map(({ key }) => key).join(', ')}.`] : []),
      ...learned.flatMap(({ notes = [] }) => notes),
    ],
  };
}
