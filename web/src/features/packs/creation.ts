import type { VariablesOf } from '../../app/graphql.ts';
import type { ActionState } from '../../ui/index.ts';
import type { CreatePack } from './operations.ts';

/** What each way of making a pack is given. */
export interface Creation {
  action: ActionState;
  create: (input: VariablesOf<typeof CreatePack>['input']) => Promise<void>;
}
