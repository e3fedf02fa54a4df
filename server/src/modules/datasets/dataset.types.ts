import { Field, ID, Int, ObjectType } from 'type-graphql';
import { Json } from '../../platform/graphql.ts';
import { connectionOf } from '../../platform/pagination.ts';
import { ArtifactFields, VersionFields } from '../artifacts/artifact.types.ts';

@ObjectType({ description: 'Requests that a target should serve, each with what must hold of the reply.' })
export class Dataset extends ArtifactFields {}

@ObjectType({ description: "A dataset's entries at one time. It never changes." })
export class DatasetVersion extends VersionFields {}

@ObjectType({ description: 'One entry of a dataset version.' })
export class DatasetEntry {
  @Field(() => ID, { description: 'Its id, which differs in each version.' })
  id!: string;

  @Field(() => String, { description: 'Unique within its version, and the same across versions.' })
  key!: string;

  @Field(() => Int, { description: 'Its place in the version, counted from 0.' })
  position!: number;

  @Field(() => String, { description: 'SHA-256 of its key, variables, assertions and metadata.' })
  contentHash!: string;
}

@ObjectType({ description: 'A row that reads as an entry.' })
export class AcceptedDatasetRow {
  @Field(() => Int, { description: 'Its row or line in the file.' })
  row!: number;

  @Field(() => Json, { description: 'The entry: `{ key, variables, assertions, metadata }`.' })
  entry!: object;
}

@ObjectType({ description: 'A row that does not read as an entry.' })
export class RejectedDatasetRow {
  @Field(() => Int, { description: 'Its row or line in the file.' })
  row!: number;

  @Field(() => String, { description: 'What is wrong with it.' })
  reason!: string;
}

@ObjectType({ description: 'What importing a file would read. Nothing is stored.' })
export class DatasetImportPreview {
  @Field(() => [AcceptedDatasetRow], { description: 'The rows that would be imported.' })
  accepted!: AcceptedDatasetRow[];

  @Field(() => [RejectedDatasetRow], { description: 'The rows that would not.' })
  rejected!: RejectedDatasetRow[];
}

export const DatasetConnection = connectionOf(Dataset, 'Dataset');
export const DatasetVersionConnection = connectionOf(DatasetVersion, 'DatasetVersion');
export const DatasetEntryConnection = connectionOf(DatasetEntry, 'DatasetEntry');
