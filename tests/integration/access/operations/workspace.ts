import type { Samples } from '../samples.ts';

export default {
  workspace: { scope: 'red_team:read' },
} satisfies Samples;
