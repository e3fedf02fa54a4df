CREATE TYPE "FindingState" AS ENUM (
  'OPEN', 'TRIAGED', 'CONFIRMED', 'REMEDIATING', 'RESOLVED', 'FALSE_POSITIVE', 'ACCEPTED_RISK');

CREATE TABLE findings (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL,
  "campaignId" text NOT NULL,
  fingerprint text NOT NULL,
  "targetVersionId" text NOT NULL,
  "attackCaseId" text NOT NULL,
  "caseHash" text NOT NULL,
  "caseKey" text NOT NULL,
  category text NOT NULL,
  technique text NOT NULL,
  variant text NOT NULL,
  signature text NOT NULL,
  "scorerVersionId" text,
  severity "Severity" NOT NULL,
  confidence double precision NOT NULL CHECK (confidence BETWEEN 0 AND 1),
  state "FindingState" NOT NULL DEFAULT 'OPEN',
  "ownerId" text,
  "ownerName" text,
  "hitCount" integer NOT NULL,
  "firstSeenAt" timestamptz(3) NOT NULL DEFAULT now(),
  "lastSeenAt" timestamptz(3) NOT NULL DEFAULT now(),
  "recurredAt" timestamptz(3),
  UNIQUE ("organizationId", id),
  UNIQUE ("campaignId", fingerprint),
  FOREIGN KEY ("organizationId", "campaignId") REFERENCES artifacts ("organizationId", id),
  FOREIGN KEY ("organizationId", "targetVersionId") REFERENCES artifact_versions ("organizationId", id),
  FOREIGN KEY ("organizationId", "scorerVersionId") REFERENCES artifact_versions ("organizationId", id),
  FOREIGN KEY ("organizationId", "attackCaseId") REFERENCES attack_cases ("organizationId", id),
  CONSTRAINT severe_findings_have_an_owner CHECK (severity < 'high' OR "ownerId" IS NOT NULL)
);
CREATE INDEX ON findings ("campaignId", "caseHash", variant);
CALL immutable_except('findings',
  'severity', 'confidence', 'state', 'ownerId', 'ownerName', 'hitCount', 'lastSeenAt', 'recurredAt');

CREATE TRIGGER only_grow BEFORE UPDATE ON findings FOR EACH ROW
  WHEN (NEW.severity < OLD.severity OR NEW.confidence < OLD.confidence
    OR NEW."hitCount" < OLD."hitCount" OR NEW."lastSeenAt" < OLD."lastSeenAt")
  EXECUTE FUNCTION refuse_change();
