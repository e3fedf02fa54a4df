import { ArgsType, Field, Int, ObjectType, type ClassType } from 'type-graphql';
import { invalid } from './errors.ts';

export const DEFAULT_PAGE_SIZE = 50;
export const MAX_PAGE_SIZE = 1000;

@ArgsType()
export class PageArgs {
  @Field(() => Int, {
    nullable: true,
    description: `Page size: ${DEFAULT_PAGE_SIZE} unless given, ${MAX_PAGE_SIZE} at most.`,
  })
  first?: number | null;

  @Field(() => String, {
    nullable: true,
    description: "The previous page's `endCursor`, or an edge's `cursor`.",
  })
  after?: string | null;
}

@ObjectType({ description: 'Where a page lies in its list.' })
export class PageInfo {
  @Field(() => Boolean, { description: 'Whether more rows follow.' })
  hasNextPage!: boolean;

  @Field(() => String, { nullable: true, description: 'Pass it as `after` for the next page.' })
  endCursor!: string | null;

  @Field(() => Boolean, { description: 'Whether the page was asked for with `after`.' })
  hasPreviousPage!: boolean;

  @Field(() => String, { nullable: true, description: "The first row's cursor." })
  startCursor!: string | null;
}

export interface Page<Node> {
  nodes: Node[];
  edges: { cursor: string; node: Node }[];
  pageInfo: PageInfo;
  /** Counted only when a query asks for it. */
  totalCount(): Promise<number>;
}

/** The GraphQL type of a `Page` of the given nodes. */
export function connectionOf(node: ClassType<object>, name: string): ClassType<object> {
  @ObjectType(`${name}Edge`, { description: 'A row and its place in the list.', simpleResolvers: true })
  class Edge {
    @Field(() => String, { description: 'Pass it as `after` for the rows that follow.' })
    cursor!: string;

    @Field(() => node, { description: 'The row.' })
    node!: object;
  }

  // The simple resolver is that of graphql-js, which calls `totalCount` where TypeGraphQL would return the function.
  @ObjectType(`${name}Connection`, { description: `A page of ${name} objects.`, simpleResolvers: true })
  class Connection {
    @Field(() => [node], { description: 'The rows of this page.' })
    nodes!: object[];

    @Field(() => [Edge], { description: 'The same rows, each with its cursor.' })
    edges!: Edge[];

    @Field(() => PageInfo, { description: 'Where this page lies.' })
    pageInfo!: PageInfo;

    @Field(() => Int, { description: 'Rows that match the filter, on all pages.' })
    totalCount!: number;
  }
  return Connection;
}

interface PageQuery {
  take: number;
  cursor?: { id: string };
}

/** Pages through a Prisma query, whose order must end in a unique column. The cursor is the last row's id. */
export async function paginate<Node extends { id: string }>(
  { first, after }: PageArgs,
  find: (page: PageQuery) => Promise<Node[]>,
  totalCount: () => Promise<number>,
): Promise<Page<Node>> {
  const size = first ?? DEFAULT_PAGE_SIZE;
  if (size < 1 || size > MAX_PAGE_SIZE) throw invalid('first', `must be from 1 to ${MAX_PAGE_SIZE}`);
  // The cursor's own row is dropped here and not by `skip`: it may have stopped matching the filter.
  const rows = await find(after ? { take: size + 2, cursor: { id: after } } : { take: size + 1 });
  const following = rows.filter((row) => row.id !== after);
  const nodes = following.slice(0, size);
  return {
    nodes,
    edges: nodes.map((node) => ({ cursor: node.id, node })),
    pageInfo: {
      hasNextPage: following.length > size,
      endCursor: nodes.at(-1)?.id ?? null,
      hasPreviousPage: Boolean(after),
      startCursor: nodes[0]?.id ?? null,
    },
    totalCount,
  };
}
