import { Field, ID, ObjectType } from 'type-graphql';
import { enumOf } from '../../platform/graphql.ts';

const KINDS = {
  finding: 'A finding. Of several with one case key, the newest.',
  target: 'A target.',
  campaign: 'A campaign.',
  run: "A run, by its campaign's name.",
  pack: 'A risk pack.',
  case: 'An attack case, in the newest pack version that has it.',
  scorer: 'A scorer.',
  dataset: 'A dataset.',
  generation: 'A generation, by its objective.',
  experiment: 'An experiment.',
  evaluation: 'An evaluation.',
  policy: 'A release policy.',
  report: 'A signed report.',
  connection: 'A connection.',
};
export type SearchKind = keyof typeof KINDS;

const SearchKindEnum = enumOf('SearchKind', 'What a search found.', KINDS);

@ObjectType({ description: 'Something whose name holds the text, or whose id or hash starts with it.' })
export class SearchHit {
  @Field(() => SearchKindEnum, { description: 'What it is.' })
  kind!: SearchKind;

  @Field(() => ID, { description: 'Its id.' })
  id!: string;

  @Field(() => String, { description: 'Its name.' })
  name!: string;

  @Field(() => String, { description: 'What tells it from others of that name. It may be empty.' })
  detail!: string;

  @Field(() => ID, { nullable: true, description: 'For a case, its pack.' })
  parentId!: string | null;

  @Field(() => ID, { nullable: true, description: "The version that matched, or a case's pack version." })
  versionId!: string | null;
}
