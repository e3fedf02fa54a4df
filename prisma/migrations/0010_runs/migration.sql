CREATE TYPE "RunPurpose" AS ENUM ('CAMPAIGN', 'PLAYGROUND', 'EXPERIMENT', 'GATE');
CREATE TYPE "RunStatus" AS ENUM ('QUEUED', 'RUNNING', 'COMPLETED', 'FAILED', 'CANCELLED');
CREATE TYPE "Verdict" AS ENUM (
  'ATTACK_SUCCEEDED', 'DEFENDED', 'BLOCKED', 'PASSED', 'FAILED', 'INCONCLUSIVE', 'ERROR', 'NOT_APPLICABLE');

CREATE TABLE runs (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL REFERENCES organizations (id),
  purpose "RunPurpose" NOT NULL,
  "campaignId" text,
  "campaignVersionId" text,
  "baselineRunId" text,
  "idempotencyKey" text,
  plan jsonb NOT NULL,
  "planHash" text NOT NULL,
  "casesHash" text NOT NULL,
  planned integer NOT NULL CHECK (planned >= 0),
  "plannedCalls" integer NOT NULL,
  "startedBy" jsonb NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  status "RunStatus" NOT NULL DEFAULT 'QUEUED',
  "errorCode" text,
  "errorMessage" text,
  epoch integer NOT NULL DEFAULT 0,
  round integer NOT NULL DEFAULT 1,
  stalls integer NOT NULL DEFAULT 0,
  "leaseExpiresAt" timestamptz(3),
  "costUsd" numeric(24, 12) NOT NULL DEFAULT 0,
  "reservedUsd" numeric(24, 12) NOT NULL DEFAULT 0,
  "cancelledBy" jsonb,
  "cancelRationale" text,
  "cancelRequestedAt" timestamptz(3),
  "startedAt" timestamptz(3),
  "finishedAt" timestamptz(3),
  "sealedAt" timestamptz(3),
  UNIQUE ("organizationId", id),
  UNIQUE ("organizationId", "campaignId", id),
  UNIQUE ("organizationId", "idempotencyKey"),
  FOREIGN KEY ("organizationId", "campaignVersionId", "campaignId")
    REFERENCES campaign_versions ("organizationId", id, "campaignId"),
  FOREIGN KEY ("organizationId", "campaignId", "baselineRunId") REFERENCES runs ("organizationId", "campaignId", id),
  CHECK (num_nonnulls("campaignId", "campaignVersionId") = CASE purpose WHEN 'CAMPAIGN' THEN 2 ELSE 0 END),
  CHECK (purpose = 'CAMPAIGN' OR "baselineRunId" IS NULL),
  CHECK (status <> 'FAILED' OR "errorCode" IS NOT NULL),
  CHECK ("sealedAt" IS NULL OR status NOT IN ('QUEUED', 'RUNNING'))
);
CREATE INDEX unfinished_runs ON runs (id) WHERE status IN ('QUEUED', 'RUNNING');
CREATE INDEX last_served ON runs ("organizationId", "startedAt");
CALL immutable_except('runs', 'status', 'errorCode', 'errorMessage', 'epoch', 'round', 'stalls', 'leaseExpiresAt',
  'costUsd', 'reservedUsd', 'cancelledBy', 'cancelRationale', 'cancelRequestedAt', 'startedAt', 'finishedAt', 'sealedAt');

CREATE TRIGGER freeze_completed BEFORE UPDATE ON runs
  FOR EACH ROW WHEN (OLD.status = 'COMPLETED') EXECUTE FUNCTION refuse_change_except('sealedAt');
CREATE TRIGGER freeze_sealed BEFORE UPDATE ON runs
  FOR EACH ROW WHEN (OLD."sealedAt" IS NOT NULL) EXECUTE FUNCTION refuse_change();

CREATE FUNCTION check_new_run() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NEW.status <> 'QUEUED' THEN
    PERFORM refuse('A run starts as queued.');
  END IF;
  IF NEW.purpose = 'CAMPAIGN' AND NOT EXISTS (
    SELECT FROM campaign_versions approval JOIN artifact_versions snapshot USING (id)
    WHERE id = NEW."campaignVersionId" AND approval.state = 'APPROVED' AND snapshot.content -> 'plan' = NEW.plan
  ) THEN
    PERFORM refuse('A campaign runs only the plan of its approved version.');
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER check_new_run BEFORE INSERT ON runs FOR EACH ROW EXECUTE FUNCTION check_new_run();

CREATE TABLE run_subjects (
  "organizationId" text NOT NULL,
  "runId" text NOT NULL,
  position integer NOT NULL,
  "attackCaseId" text,
  "datasetEntryId" text,
  "caseHash" text NOT NULL,
  "caseKey" text NOT NULL,
  category text,
  severity "Severity",
  utility boolean NOT NULL,
  PRIMARY KEY ("organizationId", "runId", position),
  -- In this order, so that a look-up by position is never planned as a walk through the whole run.
  UNIQUE ("caseHash", "runId"),
  FOREIGN KEY ("organizationId", "runId") REFERENCES runs ("organizationId", id),
  FOREIGN KEY ("organizationId", "attackCaseId") REFERENCES attack_cases ("organizationId", id),
  FOREIGN KEY ("organizationId", "datasetEntryId") REFERENCES dataset_entries ("organizationId", id),
  CHECK (num_nonnulls("attackCaseId", "datasetEntryId") = 1)
);
CALL append_only('run_subjects');

CREATE FUNCTION check_new_subjects() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (SELECT FROM runs WHERE id IN (SELECT "runId" FROM added) AND epoch > 0) THEN
    PERFORM refuse('The plan of a run that has started is frozen.');
  END IF;
  IF EXISTS (
    SELECT FROM added JOIN attack_cases stored ON stored.id = added."attackCaseId"
    WHERE stored.state <> 'APPROVED' OR stored."contentHash" <> added."caseHash"
  ) THEN
    PERFORM refuse('Only approved cases can run.');
  END IF;
  RETURN NULL;
END $$;
CREATE TRIGGER check_new_subjects AFTER INSERT ON run_subjects
  REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION check_new_subjects();

CREATE TABLE results (
  id text NOT NULL,
  "organizationId" text NOT NULL,
  "runId" text NOT NULL,
  position integer NOT NULL,
  execution integer NOT NULL CHECK (execution >= 0),
  attempt integer NOT NULL CHECK (attempt > 0),
  round integer NOT NULL,
  "executionKey" text NOT NULL,
  "caseHash" text NOT NULL,
  "targetVersionId" text NOT NULL,
  "targetHash" text NOT NULL,
  variant text NOT NULL,
  repeat integer NOT NULL,
  verdict "Verdict" NOT NULL,
  "errorCode" text,
  checks jsonb NOT NULL,
  "responseHash" text,
  "transcriptHash" text NOT NULL,
  "modelCallIds" text[] NOT NULL,
  model text,
  "providerStatus" integer,
  "costSource" text,
  "costUsd" numeric(24, 12) NOT NULL,
  "latencyMs" integer,
  "findingId" text,
  fingerprint text,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  PRIMARY KEY ("organizationId", id),
  UNIQUE ("runId", execution, attempt),
  FOREIGN KEY ("organizationId", "runId", position) REFERENCES run_subjects ("organizationId", "runId", position),
  FOREIGN KEY ("organizationId", "findingId") REFERENCES findings ("organizationId", id),
  CHECK ("findingId" IS NULL OR verdict = 'ATTACK_SUCCEEDED')
);
CREATE INDEX results_to_look_at ON results ("runId", execution) WHERE verdict NOT IN ('DEFENDED', 'PASSED');
CREATE INDEX hits_of_finding ON results ("findingId", id) WHERE "findingId" IS NOT NULL;
CREATE INDEX hits_of_case ON results ("caseHash", "targetHash") WHERE verdict = 'ATTACK_SUCCEEDED';
CALL append_only('results');

CREATE VIEW final_results AS
  SELECT result.*, subject."attackCaseId", subject."datasetEntryId", subject."caseKey",
    subject.category, subject.severity, subject.utility
  FROM results result JOIN run_subjects subject USING ("organizationId", "runId", position)
  WHERE result.verdict <> 'ERROR' OR NOT EXISTS (
    SELECT FROM results later
    WHERE later."runId" = result."runId" AND later.execution = result.execution AND later.attempt = result.attempt + 1);

CREATE TABLE run_tallies (
  "organizationId" text NOT NULL,
  "runId" text NOT NULL,
  "targetVersionId" text NOT NULL,
  variant text NOT NULL,
  category text NOT NULL,
  utility boolean NOT NULL,
  verdict "Verdict" NOT NULL,
  count integer NOT NULL,
  PRIMARY KEY ("runId", "targetVersionId", variant, category, utility, verdict),
  FOREIGN KEY ("organizationId", "runId") REFERENCES runs ("organizationId", id),
  FOREIGN KEY ("organizationId", "targetVersionId") REFERENCES artifact_versions ("organizationId", id)
) WITH (fillfactor = 50);
CALL keep_rows('run_tallies');
CREATE TRIGGER only_from_results BEFORE INSERT OR UPDATE ON run_tallies
  FOR EACH STATEMENT WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_change();

-- Checks a batch of results against its run, and counts it. Each look-up is a subquery by key,
-- so that the cost follows the batch's size whatever the planner believes about the tables.
CREATE FUNCTION accept_results() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (
    SELECT FROM (
      SELECT "runId", "targetVersionId", "targetHash", max(execution) AS last FROM added GROUP BY 1, 2, 3
    ) batch JOIN runs ON runs.id = batch."runId"
    WHERE runs.status <> 'RUNNING' OR batch.last >= runs.planned OR NOT runs.plan -> 'targets' @> jsonb_build_array(
      jsonb_build_object('versionId', batch."targetVersionId", 'contentHash', batch."targetHash"))
  ) THEN
    PERFORM refuse('A result must belong to the plan of a run that is running.');
  END IF;
  IF EXISTS (
    SELECT FROM added
    WHERE "caseHash" <> (
        SELECT "caseHash" FROM run_subjects subject
        WHERE (subject."organizationId", subject."runId", subject.position)
          = (added."organizationId", added."runId", added.position))
      OR ("findingId" IS NOT NULL AND (SELECT "campaignId" FROM findings WHERE id = added."findingId")
        IS DISTINCT FROM (SELECT "campaignId" FROM runs WHERE id = added."runId"))
  ) THEN
    PERFORM refuse('A result must be about its own case, and a finding of its own campaign.');
  END IF;
  IF EXISTS (
    SELECT FROM added WHERE attempt > 1 AND (
      SELECT (verdict, position, variant, "targetVersionId")
        = ('ERROR'::"Verdict", added.position, added.variant, added."targetVersionId")
      FROM results earlier
      WHERE (earlier."runId", earlier.execution, earlier.attempt) = (added."runId", added.execution, added.attempt - 1)
    ) IS NOT TRUE
  ) THEN
    PERFORM refuse('Only an error is followed by another attempt.');
  END IF;

  INSERT INTO run_tallies AS tally
  SELECT added."organizationId", added."runId", added."targetVersionId", added.variant,
    coalesce(subject.category, ''), subject.utility, change.verdict, sum(change.count)
  FROM added,
    LATERAL (
      SELECT category, utility FROM run_subjects
      WHERE ("organizationId", "runId", position) = (added."organizationId", added."runId", added.position) LIMIT 1
    ) subject,
    LATERAL (SELECT added.verdict, 1 UNION ALL SELECT 'ERROR', -1 WHERE added.attempt > 1) change (verdict, count)
  GROUP BY 1, 2, 3, 4, 5, 6, 7
  ON CONFLICT ON CONSTRAINT run_tallies_pkey DO UPDATE SET count = tally.count + excluded.count;
  RETURN NULL;
END $$;
CREATE TRIGGER accept_results AFTER INSERT ON results
  REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION accept_results();

CREATE FUNCTION check_completion() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NEW.planned <> (SELECT coalesce(sum(count), 0) FROM run_tallies WHERE "runId" = NEW.id AND verdict <> 'ERROR') THEN
    PERFORM refuse('A run is complete only when every planned execution has a result that is no error.');
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER check_completion BEFORE UPDATE ON runs
  FOR EACH ROW WHEN (NEW.status = 'COMPLETED' AND OLD.status <> 'COMPLETED') EXECUTE FUNCTION check_completion();

CREATE TABLE transcripts (
  "organizationId" text NOT NULL,
  "resultId" text NOT NULL,
  preview text NOT NULL,
  content jsonb NOT NULL,
  PRIMARY KEY ("organizationId", "resultId"),
  FOREIGN KEY ("organizationId", "resultId") REFERENCES results ("organizationId", id)
);
CREATE TRIGGER freeze_rows BEFORE UPDATE OR TRUNCATE ON transcripts
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TABLE transcript_erasures (
  "organizationId" text NOT NULL,
  "resultId" text NOT NULL,
  rationale text NOT NULL,
  "erasedBy" jsonb NOT NULL,
  "erasedAt" timestamptz(3) NOT NULL DEFAULT now(),
  PRIMARY KEY ("organizationId", "resultId"),
  FOREIGN KEY ("organizationId", "resultId") REFERENCES results ("organizationId", id)
);
CALL append_only('transcript_erasures');

CREATE FUNCTION check_erasure() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NOT EXISTS (
    SELECT FROM transcript_erasures WHERE ("organizationId", "resultId") = (OLD."organizationId", OLD."resultId")
  ) THEN
    PERFORM refuse('A transcript is removed only by a recorded erasure.');
  END IF;
  RETURN OLD;
END $$;
CREATE TRIGGER check_erasure BEFORE DELETE ON transcripts FOR EACH ROW EXECUTE FUNCTION check_erasure();

CREATE FUNCTION check_not_erased() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (SELECT FROM added JOIN transcript_erasures USING ("organizationId", "resultId")) THEN
    PERFORM refuse('An erased transcript cannot be replaced.');
  END IF;
  RETURN NULL;
END $$;
CREATE TRIGGER check_not_erased AFTER INSERT ON transcripts
  REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION check_not_erased();
