CREATE TABLE dataset_entries (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL,
  "datasetVersionId" text NOT NULL,
  position integer NOT NULL CHECK (position >= 0),
  key text NOT NULL,
  content jsonb NOT NULL,
  "contentHash" text NOT NULL,
  UNIQUE ("organizationId", id),
  UNIQUE ("datasetVersionId", position),
  UNIQUE ("datasetVersionId", key),
  FOREIGN KEY ("organizationId", "datasetVersionId") REFERENCES artifact_versions ("organizationId", id)
);
CALL append_only('dataset_entries');

-- A version's content lists its entries' hashes in order, so no entry can be added to it afterwards.
CREATE FUNCTION require_listed_entries() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (
    SELECT "datasetVersionId", position::bigint, "contentHash" FROM added
    EXCEPT
    SELECT version.id, listed.number - 1, listed.hash
    FROM artifact_versions version,
      jsonb_array_elements_text(version.content -> 'entries') WITH ORDINALITY AS listed (hash, number)
    WHERE version.kind = 'dataset' AND version.id IN (SELECT "datasetVersionId" FROM added)
  ) THEN
    PERFORM refuse('a dataset version holds only the entries that its content lists');
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER require_listed_entries AFTER INSERT ON dataset_entries
  REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION require_listed_entries();
