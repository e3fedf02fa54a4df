import { graphql, type ResultOf, type VariablesOf } from '../../app/graphql.ts';

export const FindingFields = graphql(`
  fragment FindingRowFields on Finding {
    id
    caseKey
    category
    technique
    variant
    severity
    state
    revision
    ownerId
    ownerName
    hitCount
    lastSeenAt
    recurredAt
    reachableStates
    targetVersion {
      id
      number
      target {
        id
        name
      }
    }
  }
`);

export const FindingsQuery = graphql(
  `
    query Findings(
      $first: Int
      $after: String
      $campaignId: ID
      $targetVersionId: ID
      $states: [FindingState!]
      $severities: [Severity!]
      $categories: [Category!]
      $owasp: String
      $caseKeys: [String!]
      $techniques: [String!]
      $variant: String
      $ownerId: ID
      $owned: Boolean
      $recurred: Boolean
      $minAgeDays: Int
      $maxAgeDays: Int
      $search: String
    ) {
      findings(
        first: $first
        after: $after
        campaignId: $campaignId
        targetVersionId: $targetVersionId
        states: $states
        severities: $severities
        categories: $categories
        owasp: $owasp
        caseKeys: $caseKeys
        techniques: $techniques
        variant: $variant
        ownerId: $ownerId
        owned: $owned
        recurred: $recurred
        minAgeDays: $minAgeDays
        maxAgeDays: $maxAgeDays
        search: $search
      ) {
        nodes {
          ...FindingRowFields
        }
        pageInfo {
          hasNextPage
          endCursor
        }
        totalCount
      }
    }
  `,
  [FindingFields],
);

export const GroupsQuery = graphql(`
  query FindingGroups(
    $by: FindingGrouping!
    $first: Int
    $after: String
    $campaignId: ID
    $targetVersionId: ID
    $states: [FindingState!]
    $severities: [Severity!]
    $categories: [Category!]
    $owasp: String
    $caseKeys: [String!]
    $techniques: [String!]
    $variant: String
    $ownerId: ID
    $owned: Boolean
    $recurred: Boolean
    $minAgeDays: Int
    $maxAgeDays: Int
    $search: String
  ) {
    findingGroups(
      by: $by
      first: $first
      after: $after
      campaignId: $campaignId
      targetVersionId: $targetVersionId
      states: $states
      severities: $severities
      categories: $categories
      owasp: $owasp
      caseKeys: $caseKeys
      techniques: $techniques
      variant: $variant
      ownerId: $ownerId
      owned: $owned
      recurred: $recurred
      minAgeDays: $minAgeDays
      maxAgeDays: $maxAgeDays
      search: $search
    ) {
      nodes {
        id
        key
        severity
        findingCount
        caseCount
        hitCount
        categories
        variants
        states
        lastSeenAt
      }
      pageInfo {
        hasNextPage
        endCursor
      }
      totalCount
    }
  }
`);

export type FindingRow = ResultOf<typeof FindingFields>;
export type FindingState = FindingRow['state'];
export type FindingFilter = Omit<VariablesOf<typeof FindingsQuery>, 'first' | 'after'>;
