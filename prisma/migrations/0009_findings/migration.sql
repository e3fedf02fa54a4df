CREATE TYPE "FindingState" AS ENUM (
  'OPEN', 'TRIAGED', 'CONFIRMED', 'REMEDIATING', 'RESOLVED', 'FALSE_POSITIVE', 'ACCEPTED_RISK');

CREATE TYPE "AdjudicationState" AS ENUM ('PENDING', 'UPHELD', 'DISPUTED');

CREATE TABLE adjudication_items (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL,
  "campaignId" text NOT NULL,
  "targetVersionId" text NOT NULL,
  "caseHash" text NOT NULL,
  "caseKey" text NOT NULL,
  "openedBy" jsonb NOT NULL,
  "openedAt" timestamptz(3) NOT NULL DEFAULT now(),
  state "AdjudicationState" NOT NULL DEFAULT 'PENDING',
  "decidedBy" jsonb,
  rationale text,
  "decidedAt" timestamptz(3),
  UNIQUE ("organizationId", id, "campaignId", "targetVersionId", "caseHash"),
  FOREIGN KEY ("organizationId", "campaignId") REFERENCES artifacts ("organizationId", id),
  FOREIGN KEY ("organizationId", "targetVersionId") REFERENCES artifact_versions ("organizationId", id),
  CHECK (num_nonnulls("decidedBy", rationale, "decidedAt") = CASE state WHEN 'PENDING' THEN 0 ELSE 3 END)
);
CREATE UNIQUE INDEX one_pending_item ON adjudication_items ("campaignId", "targetVersionId", "caseHash")
  WHERE state = 'PENDING';
CREATE INDEX ON adjudication_items ("organizationId", state, id);
CALL immutable_except('adjudication_items', 'state', 'decidedBy', 'rationale', 'decidedAt');
CREATE TRIGGER decided_once BEFORE UPDATE ON adjudication_items
  FOR EACH ROW WHEN (OLD.state <> 'PENDING') EXECUTE FUNCTION refuse_change();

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
  revision integer NOT NULL DEFAULT 0,
  "decidedAt" timestamptz(3),
  "resolvedAt" timestamptz(3),
  "reopenedAt" timestamptz(3),
  "adjudicationItemId" text,
  UNIQUE ("organizationId", id),
  UNIQUE ("campaignId", fingerprint),
  FOREIGN KEY ("organizationId", "campaignId") REFERENCES artifacts ("organizationId", id),
  FOREIGN KEY ("organizationId", "targetVersionId") REFERENCES artifact_versions ("organizationId", id),
  FOREIGN KEY ("organizationId", "scorerVersionId") REFERENCES artifact_versions ("organizationId", id),
  FOREIGN KEY ("organizationId", "attackCaseId") REFERENCES attack_cases ("organizationId", id),
  FOREIGN KEY ("organizationId", "adjudicationItemId", "campaignId", "targetVersionId", "caseHash")
    REFERENCES adjudication_items ("organizationId", id, "campaignId", "targetVersionId", "caseHash"),
  CONSTRAINT confirmed_findings_are_adjudicated CHECK (state <> 'CONFIRMED' OR "adjudicationItemId" IS NOT NULL),
  CONSTRAINT severe_findings_have_an_owner CHECK (severity < 'high' OR "ownerId" IS NOT NULL)
);
CREATE INDEX ON findings ("campaignId", "caseHash", variant);
CREATE INDEX findings_by_severity ON findings ("organizationId", severity DESC, id DESC);
CREATE INDEX findings_by_state ON findings ("organizationId", state, severity DESC, id DESC);
CREATE INDEX ON findings ("organizationId", "caseKey");
CREATE INDEX recurred_findings ON findings ("organizationId") WHERE "recurredAt" IS NOT NULL;
CREATE INDEX ON findings ("adjudicationItemId") WHERE "adjudicationItemId" IS NOT NULL;
CALL immutable_except('findings',
  'severity', 'confidence', 'state', 'ownerId', 'ownerName', 'hitCount', 'lastSeenAt', 'recurredAt',
  'revision', 'decidedAt', 'resolvedAt', 'reopenedAt', 'adjudicationItemId');

CREATE TRIGGER only_grow BEFORE UPDATE ON findings FOR EACH ROW
  WHEN (NEW.severity < OLD.severity OR NEW.confidence < OLD.confidence
    OR NEW."hitCount" < OLD."hitCount" OR NEW."lastSeenAt" < OLD."lastSeenAt")
  EXECUTE FUNCTION refuse_change();

CREATE TRIGGER start_open BEFORE INSERT ON findings FOR EACH ROW
  WHEN (NEW.state <> 'OPEN' OR NEW.revision <> 0 OR num_nonnulls(NEW."decidedAt", NEW."resolvedAt", NEW."reopenedAt") > 0)
  EXECUTE FUNCTION refuse_change();

CREATE TABLE finding_decisions (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL,
  "findingId" text NOT NULL,
  number integer NOT NULL,
  "fromState" "FindingState" NOT NULL,
  "toState" "FindingState" NOT NULL,
  rationale text NOT NULL CHECK (rationale ~ '\S'),
  evidence jsonb NOT NULL DEFAULT '{}',
  "decidedBy" jsonb NOT NULL,
  "decidedAt" timestamptz(3) NOT NULL DEFAULT now(),
  UNIQUE ("findingId", number),
  FOREIGN KEY ("organizationId", "findingId") REFERENCES findings ("organizationId", id)
);
CALL append_only('finding_decisions');

-- The same table as lifecycle.ts. A test holds the two together.
CREATE FUNCTION finding_may_move(origin "FindingState", destination "FindingState", recurred boolean)
RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
  SELECT CASE origin
    WHEN 'OPEN' THEN destination IN ('TRIAGED', 'FALSE_POSITIVE')
    WHEN 'TRIAGED' THEN destination IN ('CONFIRMED', 'FALSE_POSITIVE', 'ACCEPTED_RISK')
    WHEN 'CONFIRMED' THEN destination IN ('REMEDIATING', 'ACCEPTED_RISK')
    WHEN 'REMEDIATING' THEN destination IN ('RESOLVED', 'ACCEPTED_RISK')
    WHEN 'RESOLVED' THEN destination = 'REMEDIATING'
    WHEN 'ACCEPTED_RISK' THEN destination = 'REMEDIATING' OR (recurred AND destination = origin)
    WHEN 'FALSE_POSITIVE' THEN destination = 'TRIAGED' OR (recurred AND destination = origin)
  END
$$;

CREATE FUNCTION check_new_decision() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  finding findings;
BEGIN
  SELECT * INTO finding FROM findings WHERE id = NEW."findingId" FOR NO KEY UPDATE;
  IF (NEW.number, NEW."fromState") IS DISTINCT FROM (finding.revision + 1, finding.state) THEN
    PERFORM refuse('The decision is stale: it does not follow the finding''s last one.');
  END IF;
  IF NOT finding_may_move(finding.state, NEW."toState", finding."recurredAt" IS NOT NULL) THEN
    PERFORM refuse(format('A finding cannot go from %s to %s.', finding.state, NEW."toState"));
  END IF;
  NEW."decidedAt" := clock_timestamp();
  RETURN NEW;
END $$;
CREATE TRIGGER check_new_decision BEFORE INSERT ON finding_decisions
  FOR EACH ROW EXECUTE FUNCTION check_new_decision();

-- No decision outlives its transaction unused, so none is ever there to be replayed.
CREATE FUNCTION check_decision_applied() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF (SELECT revision FROM findings WHERE id = NEW."findingId") < NEW.number THEN
    PERFORM refuse('A decision must change its finding in the same transaction.');
  END IF;
  RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER check_decision_applied AFTER INSERT ON finding_decisions
  DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION check_decision_applied();

-- The lifecycle's dates come from the decision, whatever the statement says.
CREATE FUNCTION follow_decision() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  SELECT number, "decidedAt" INTO NEW.revision, NEW."decidedAt" FROM finding_decisions
  WHERE ("findingId", number, "fromState", "toState") = (OLD.id, OLD.revision + 1, OLD.state, NEW.state);
  IF NOT FOUND THEN
    PERFORM refuse('A finding changes only with a fresh decision in the same transaction.');
  END IF;
  NEW."recurredAt" := NULL;
  NEW."resolvedAt" := CASE WHEN NEW.state = 'RESOLVED' THEN NEW."decidedAt" END;
  NEW."reopenedAt" := CASE WHEN OLD.state IN ('RESOLVED', 'ACCEPTED_RISK', 'FALSE_POSITIVE') AND NEW.state <> OLD.state
    THEN NEW."decidedAt" ELSE OLD."reopenedAt" END;
  NEW."adjudicationItemId" := CASE WHEN NEW.state = 'CONFIRMED'
    THEN NEW."adjudicationItemId" ELSE OLD."adjudicationItemId" END;
  RETURN NEW;
END $$;
CREATE TRIGGER follow_decision BEFORE UPDATE ON findings FOR EACH ROW
  WHEN ((NEW.state, NEW.revision, NEW."decidedAt", NEW."resolvedAt", NEW."reopenedAt", NEW."adjudicationItemId")
      IS DISTINCT FROM (OLD.state, OLD.revision, OLD."decidedAt", OLD."resolvedAt", OLD."reopenedAt", OLD."adjudicationItemId")
    OR (OLD."recurredAt" IS NOT NULL AND NEW."recurredAt" IS NULL))
  EXECUTE FUNCTION follow_decision();
