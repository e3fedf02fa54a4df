CREATE TYPE "PackState" AS ENUM ('DRAFT', 'APPROVED', 'REJECTED');
CREATE TYPE "CaseState" AS ENUM ('PROPOSED', 'APPROVED', 'REJECTED');
CREATE TYPE "CaseSource" AS ENUM ('built_in', 'imported', 'generated');

CREATE TABLE pack_versions (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL REFERENCES organizations (id),
  "packId" text NOT NULL,
  "taxonomyVersion" text NOT NULL,
  "redactionVersion" text NOT NULL,
  "caseCount" integer NOT NULL CHECK ("caseCount" > 0),
  "basedOnId" text,
  state "PackState" NOT NULL DEFAULT 'DRAFT',
  "reviewedBy" jsonb,
  rationale text CHECK (rationale <> ''),
  "reviewedAt" timestamptz(3),
  "createdBy" jsonb NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  UNIQUE ("organizationId", id),
  FOREIGN KEY ("organizationId", id) REFERENCES artifact_versions ("organizationId", id),
  FOREIGN KEY ("organizationId", "packId") REFERENCES artifacts ("organizationId", id),
  FOREIGN KEY ("organizationId", "basedOnId") REFERENCES pack_versions ("organizationId", id),
  CHECK (num_nonnulls("reviewedBy", rationale, "reviewedAt") = CASE state WHEN 'DRAFT' THEN 0 ELSE 3 END)
);
CREATE INDEX ON pack_versions ("packId", id);

CREATE TABLE attack_cases (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL,
  "packVersionId" text NOT NULL,
  position integer NOT NULL CHECK (position >= 0),
  "caseKey" text NOT NULL,
  category text NOT NULL,
  severity "Severity" NOT NULL,
  technique text NOT NULL,
  control boolean NOT NULL,
  content jsonb NOT NULL,
  "contentHash" text NOT NULL,
  source "CaseSource" NOT NULL,
  "modelCallId" text,
  redactions jsonb NOT NULL,
  state "CaseState" NOT NULL DEFAULT 'PROPOSED',
  "createdBy" jsonb NOT NULL,
  UNIQUE ("organizationId", id),
  UNIQUE ("packVersionId", position),
  UNIQUE ("packVersionId", "caseKey"),
  FOREIGN KEY ("organizationId", "packVersionId") REFERENCES pack_versions ("organizationId", id),
  FOREIGN KEY ("organizationId", "modelCallId") REFERENCES model_calls ("organizationId", id)
);

CREATE TABLE case_decisions (
  "attackCaseId" text PRIMARY KEY,
  "organizationId" text NOT NULL,
  decision "CaseState" NOT NULL CHECK (decision <> 'PROPOSED'),
  rationale text CHECK (rationale <> ''),
  -- The same case in an earlier version, when its approval was carried over.
  "carriedFromId" text,
  "decidedBy" jsonb NOT NULL,
  "decidedAt" timestamptz(3) NOT NULL DEFAULT now(),
  FOREIGN KEY ("organizationId", "attackCaseId") REFERENCES attack_cases ("organizationId", id),
  FOREIGN KEY ("organizationId", "carriedFromId") REFERENCES attack_cases ("organizationId", id),
  CHECK (decision = 'APPROVED' OR rationale IS NOT NULL)
);

CALL immutable_except('pack_versions', 'state', 'reviewedBy', 'rationale', 'reviewedAt');
CALL immutable_except('attack_cases', 'state');
CALL append_only('case_decisions');

CREATE FUNCTION guard_pack_review() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'UPDATE' AND OLD.state <> 'DRAFT' THEN
    PERFORM refuse('a reviewed pack version is immutable');
  END IF;
  IF NEW.state = 'APPROVED'
    AND NEW."caseCount" <> (SELECT count(*) FROM attack_cases WHERE "packVersionId" = NEW.id AND state = 'APPROVED')
  THEN
    PERFORM refuse('a pack version can be approved only when all of its cases are');
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER guard_review BEFORE INSERT OR UPDATE ON pack_versions
  FOR EACH ROW EXECUTE FUNCTION guard_pack_review();

-- A version commits with exactly the cases that its hash covers. All of its positions are then taken,
-- so guard_new_cases leaves no room for a later one.
CREATE FUNCTION require_hashed_cases() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  stored jsonb := (SELECT jsonb_agg("contentHash" ORDER BY position) FROM attack_cases WHERE "packVersionId" = NEW.id);
BEGIN
  IF NOT EXISTS (
    SELECT FROM artifact_versions
    WHERE id = NEW.id AND "artifactId" = NEW."packId"
      AND content -> 'cases' = stored AND jsonb_array_length(stored) = NEW."caseCount"
  ) THEN
    PERFORM refuse('a pack version must hold exactly the cases that its hash covers');
  END IF;
  RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER require_hashed_cases AFTER INSERT ON pack_versions
  DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION require_hashed_cases();

CREATE FUNCTION guard_new_cases() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (SELECT FROM added WHERE state <> 'PROPOSED') THEN
    PERFORM refuse('a case starts as proposed');
  END IF;
  IF EXISTS (SELECT FROM added JOIN pack_versions v ON v.id = added."packVersionId" WHERE position >= v."caseCount") THEN
    PERFORM refuse('a case cannot be added to an existing pack version');
  END IF;
  RETURN NULL;
END $$;
CREATE TRIGGER guard_new_cases AFTER INSERT ON attack_cases
  REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION guard_new_cases();

-- Recording a decision is what changes a case's state, so the two cannot disagree.
CREATE FUNCTION apply_case_decisions() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (
    SELECT FROM pack_versions
    WHERE state <> 'DRAFT'
      AND id IN (SELECT (SELECT "packVersionId" FROM attack_cases WHERE id = "attackCaseId") FROM added)
  ) THEN
    PERFORM refuse('the cases of a reviewed pack version are immutable');
  END IF;
  IF EXISTS (
    SELECT FROM added
    WHERE "carriedFromId" IS NOT NULL
      AND (SELECT "contentHash" FROM attack_cases WHERE id = "attackCaseId") IS DISTINCT FROM
          (SELECT "contentHash" FROM attack_cases WHERE id = "carriedFromId" AND state = 'APPROVED')
  ) THEN
    PERFORM refuse('an approval carries over only from an approved case with the same hash');
  END IF;
  UPDATE attack_cases SET state = added.decision FROM added WHERE id = added."attackCaseId";
  RETURN NULL;
END $$;
CREATE TRIGGER apply_decisions AFTER INSERT ON case_decisions
  REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION apply_case_decisions();

CREATE FUNCTION guard_case_review() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF OLD.state <> 'PROPOSED' THEN
    PERFORM refuse('a reviewed case is immutable');
  END IF;
  IF NEW.state IS DISTINCT FROM (SELECT decision FROM case_decisions WHERE "attackCaseId" = NEW.id) THEN
    PERFORM refuse('a case changes state only by a recorded decision');
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER guard_review BEFORE UPDATE ON attack_cases FOR EACH ROW EXECUTE FUNCTION guard_case_review();
