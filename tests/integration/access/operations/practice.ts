import type { Samples } from '../samples.ts';

export default { setUpPractice: { scope: 'red_team:approve', alsoNeeds: 'red_team:run' } } satisfies Samples;
