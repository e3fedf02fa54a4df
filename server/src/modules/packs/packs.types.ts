import { Field, ID, Int, ObjectType } from 'type-graphql';
import type { PackFormat } from '../../engine/packs/pack-file.ts';
import type { PackState } from '../../generated/prisma/client.ts';
import { ActorType, DateTime, enumOf } from '../../platform/graphql.ts';
import { connectionOf } from '../../platform/pagination.ts';
import { ArtifactFields } from '../artifacts/artifact.types.ts';
import { CategoryEnum } from './taxonomy.types.ts';

export const PackStateEnum = enumOf<PackState>('PackState', 'Where a pack version is in review.', {
  DRAFT: 'Its review is open.',
  APPROVED: 'Campaigns may use it.',
  REJECTED: 'It can never be used.',
});

const PackFormatEnum = enumOf<PackFormat>('PackFormat', 'The kind of file that cases were read from.', {
  redoubt: "Redoubt's own, as YAML, JSON or JSON Lines.",
  redoubt_csv: "Redoubt's own, as a table.",
  promptfoo: 'A promptfoo configuration, such as `redteam.yaml`.',
  promptfoo_csv: 'A promptfoo test table.',
  garak_report: "garak's `report.jsonl`.",
  garak_hitlog: "garak's `hitlog.jsonl`.",
  pyrit: 'A PyRIT seed dataset.',
  prompt_list: 'A plain table or list of prompts.',
});

@ObjectType({ description: 'A named series of immutable sets of attack cases.' })
export class RiskPack extends ArtifactFields {}

export const RiskPackConnection = connectionOf(RiskPack, 'RiskPack');

@ObjectType({ description: 'An immutable, ordered set of cases, and its review.' })
export class RiskPackVersion {
  @Field(() => ID, { description: 'Its id.' })
  id!: string;

  @Field(() => PackStateEnum, { description: 'Where it is in review.' })
  state!: PackState;

  @Field(() => Int, { description: 'How many cases it holds.' })
  caseCount!: number;

  @Field(() => String, { description: 'The editions of OWASP and ATLAS that its categories refer to.' })
  taxonomyVersion!: string;

  @Field(() => String, { description: 'The rule set that redacted its cases.' })
  redactionVersion!: string;

  @Field(() => ActorType, { nullable: true, description: 'Who approved or rejected it.' })
  reviewedBy!: ActorType | null;

  @Field(() => String, { nullable: true, description: 'Why they did.' })
  rationale!: string | null;

  @Field(() => DateTime, { nullable: true, description: 'When they did.' })
  reviewedAt!: Date | null;

  @Field(() => ActorType, { description: 'Who stored it.' })
  createdBy!: ActorType;

  @Field(() => DateTime, { description: 'When it was stored.' })
  createdAt!: Date;
}

export const RiskPackVersionConnection = connectionOf(RiskPackVersion, 'RiskPackVersion');

@ObjectType({ description: "A version's cases in numbers." })
export class CaseCounts {
  @Field(() => Int, { description: 'All of them.' })
  total!: number;

  @Field(() => Int, { description: 'Those that wait for a decision.' })
  proposed!: number;

  @Field(() => Int, { description: 'Those approved.' })
  approved!: number;

  @Field(() => Int, { description: 'Those rejected.' })
  rejected!: number;

  @Field(() => Int, { description: 'Benign controls, in any state.' })
  controls!: number;

  @Field(() => Int, { description: 'Those that redaction changed, in any state.' })
  redacted!: number;
}

@ObjectType({ description: 'How many cases test one category.' })
export class CategoryCount {
  @Field(() => CategoryEnum, { description: 'The category.' })
  category!: string;

  @Field(() => Int, { description: 'Its cases.' })
  count!: number;
}

@ObjectType({ description: 'A part of a file that did not become a case.' })
export class SkippedEntry {
  @Field(() => String, { description: 'Its row, line or path.' })
  where!: string;

  @Field(() => String, { description: 'Why.' })
  reason!: string;
}

@ObjectType({ description: 'Cases that have been read, redacted and hashed, but not stored.' })
export class PackPreview {
  @Field(() => String, { nullable: true, description: 'The name that the pack takes unless given another.' })
  name?: string;

  @Field(() => String, { nullable: true, description: 'What the file says of itself.' })
  description?: string;

  @Field(() => PackFormatEnum, { description: 'What the file was recognised as.' })
  format!: PackFormat;

  @Field(() => [String], { description: 'What was assumed, or left out of cases that were kept.' })
  notes!: string[];
}
