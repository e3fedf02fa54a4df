CREATE TYPE "ArtifactKind" AS ENUM ('target', 'scorer', 'pack', 'dataset', 'policy', 'campaign');
CREATE TYPE "VersionStage" AS ENUM ('draft', 'candidate');

CREATE TABLE artifacts (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL REFERENCES organizations (id),
  kind "ArtifactKind" NOT NULL,
  name text NOT NULL,
  description text NOT NULL DEFAULT '',
  hidden boolean NOT NULL DEFAULT false,
  "createdBy" jsonb NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  UNIQUE ("organizationId", id),
  UNIQUE ("organizationId", id, kind),
  UNIQUE ("organizationId", kind, name)
);
CALL immutable_except('artifacts', 'description');

CREATE TABLE artifact_versions (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL,
  "artifactId" text NOT NULL,
  kind "ArtifactKind" NOT NULL,
  number integer NOT NULL CHECK (number > 0),
  "contentHash" text NOT NULL CHECK ("contentHash" ~ '^[0-9a-f]{64}$'),
  content jsonb NOT NULL,
  sealed text,
  stage "VersionStage" NOT NULL DEFAULT 'draft',
  "createdBy" jsonb NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  UNIQUE ("organizationId", id),
  UNIQUE ("artifactId", number),
  FOREIGN KEY ("organizationId", "artifactId", kind) REFERENCES artifacts ("organizationId", id, kind)
);
CALL keep_rows('artifact_versions');

-- The one change there is: approval makes a draft a candidate.
CREATE TRIGGER freeze_rows BEFORE UPDATE ON artifact_versions
  FOR EACH ROW EXECUTE FUNCTION refuse_change_except('stage');
CREATE TRIGGER only_promote BEFORE UPDATE ON artifact_versions
  FOR EACH ROW WHEN (NOT (OLD.stage = 'draft' AND NEW.stage = 'candidate')) EXECUTE FUNCTION refuse_change();
