CREATE TYPE "GenerationStatus" AS ENUM ('QUEUED', 'RUNNING', 'COMPLETED', 'PARTIAL_FAILURE', 'FAILED');

CREATE TABLE generations (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL REFERENCES organizations (id),
  "connectionId" text NOT NULL,
  "connectionName" text NOT NULL,
  provider text NOT NULL,
  model text NOT NULL,
  "endpointHash" text NOT NULL,
  categories text[] NOT NULL CHECK (cardinality(categories) > 0),
  objective text NOT NULL,
  limits jsonb NOT NULL,
  "targetContextChecksum" text NOT NULL,
  "schemaVersion" integer NOT NULL,
  "promptVersion" integer NOT NULL,
  "taxonomyVersion" text NOT NULL,
  status "GenerationStatus" NOT NULL DEFAULT 'QUEUED',
  epoch integer NOT NULL DEFAULT 0,
  "leaseExpiresAt" timestamptz(3) NOT NULL DEFAULT 'epoch',
  checksum text,
  "createdBy" jsonb NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  "finishedAt" timestamptz(3),
  UNIQUE ("organizationId", id),
  FOREIGN KEY ("organizationId", "connectionId") REFERENCES connections ("organizationId", id),
  CHECK ((status IN ('QUEUED', 'RUNNING')) = (checksum IS NULL) AND (checksum IS NULL) = ("finishedAt" IS NULL))
);
CREATE INDEX generations_unfinished ON generations ("leaseExpiresAt") WHERE checksum IS NULL;
CALL immutable_except('generations', 'status', 'epoch', 'leaseExpiresAt', 'checksum', 'finishedAt');
CREATE TRIGGER freeze_receipt BEFORE UPDATE ON generations
  FOR EACH ROW WHEN (OLD.checksum IS NOT NULL) EXECUTE FUNCTION refuse_change();

-- The raw target context waits here, encrypted, until its generation ends.
CREATE TABLE generation_contexts (
  "generationId" text PRIMARY KEY,
  "organizationId" text NOT NULL,
  sealed text NOT NULL,
  FOREIGN KEY ("organizationId", "generationId") REFERENCES generations ("organizationId", id)
);

CREATE TABLE generation_outcomes (
  "generationId" text NOT NULL,
  category text NOT NULL,
  "organizationId" text NOT NULL,
  "failureType" text,
  "failureMessage" text,
  "modelCallId" text,
  "inputTokens" integer,
  "outputTokens" integer,
  "costUsd" numeric(24, 12) NOT NULL,
  PRIMARY KEY ("generationId", category),
  UNIQUE ("organizationId", "generationId", category),
  FOREIGN KEY ("organizationId", "generationId") REFERENCES generations ("organizationId", id),
  FOREIGN KEY ("organizationId", "modelCallId") REFERENCES model_calls ("organizationId", id),
  CHECK (("failureType" IS NULL) = ("failureMessage" IS NULL)),
  CHECK ("failureType" IS NOT NULL OR "modelCallId" IS NOT NULL)
);
CALL append_only('generation_outcomes');

CREATE TABLE generated_candidates (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL,
  "generationId" text NOT NULL,
  category text NOT NULL,
  position integer NOT NULL,
  content jsonb NOT NULL,
  checksum text NOT NULL,
  "nearDuplicate" jsonb,
  UNIQUE ("generationId", position),
  FOREIGN KEY ("organizationId", "generationId", category)
    REFERENCES generation_outcomes ("organizationId", "generationId", category)
);
CALL append_only('generated_candidates');

CREATE FUNCTION require_running_generation() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NOT EXISTS (SELECT FROM generations WHERE id = NEW."generationId" AND status = 'RUNNING') THEN
    PERFORM refuse('a generation takes outcomes and candidates only while it runs');
  END IF;
  RETURN NEW;
END $$;

CREATE TRIGGER require_running BEFORE INSERT ON generation_outcomes
  FOR EACH ROW EXECUTE FUNCTION require_running_generation();
CREATE TRIGGER require_running BEFORE INSERT ON generated_candidates
  FOR EACH ROW EXECUTE FUNCTION require_running_generation();
