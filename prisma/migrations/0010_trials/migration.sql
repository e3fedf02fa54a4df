-- A try and an experiment share their run's id. The run holds the frozen plan and the results.

CREATE TABLE playground_tries (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL,
  "findingId" text,
  "attackCaseId" text NOT NULL,
  "caseHash" text NOT NULL,
  variant text NOT NULL,
  "targetId" text NOT NULL,
  "basedOnVersionId" text NOT NULL,
  "triedVersionId" text NOT NULL,
  "targetHash" text NOT NULL,
  "snapshotHash" text NOT NULL CHECK ("snapshotHash" ~ '^[0-9a-f]{64}$'),
  FOREIGN KEY ("organizationId", id) REFERENCES runs ("organizationId", id),
  FOREIGN KEY ("organizationId", "findingId") REFERENCES findings ("organizationId", id),
  FOREIGN KEY ("organizationId", "attackCaseId") REFERENCES attack_cases ("organizationId", id),
  FOREIGN KEY ("organizationId", "targetId") REFERENCES artifacts ("organizationId", id),
  FOREIGN KEY ("organizationId", "basedOnVersionId") REFERENCES artifact_versions ("organizationId", id),
  FOREIGN KEY ("organizationId", "triedVersionId") REFERENCES artifact_versions ("organizationId", id)
);
CREATE INDEX ON playground_tries ("organizationId", id);
CREATE INDEX ON playground_tries ("findingId", id);
CALL append_only('playground_tries');

CREATE FUNCTION check_new_try() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NOT EXISTS (
    SELECT FROM runs JOIN run_subjects subject ON subject."runId" = runs.id
    WHERE runs.id = NEW.id AND purpose = 'PLAYGROUND' AND epoch = 0 AND subject."caseHash" = NEW."caseHash"
      AND plan #>> '{targets,0,versionId}' = NEW."triedVersionId"
      AND plan #>> '{targets,0,contentHash}' = NEW."targetHash" AND plan #>> '{variants,0,key}' = NEW.variant
  ) THEN
    PERFORM refuse('A try describes a playground run that has not started.');
  END IF;
  IF NEW."findingId" IS NOT NULL AND NOT EXISTS (
    SELECT FROM findings WHERE (id, "caseHash", variant) = (NEW."findingId", NEW."caseHash", NEW.variant)
  ) THEN
    PERFORM refuse('A try of a finding runs its case and its variant.');
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER check_new_try BEFORE INSERT ON playground_tries FOR EACH ROW EXECUTE FUNCTION check_new_try();

CREATE TABLE experiments (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL,
  name text NOT NULL,
  "findingId" text,
  "campaignVersionId" text,
  "snapshotHash" text NOT NULL CHECK ("snapshotHash" ~ '^[0-9a-f]{64}$'),
  FOREIGN KEY ("organizationId", id) REFERENCES runs ("organizationId", id),
  FOREIGN KEY ("organizationId", "findingId") REFERENCES findings ("organizationId", id),
  FOREIGN KEY ("organizationId", "campaignVersionId") REFERENCES artifact_versions ("organizationId", id)
);
CREATE INDEX ON experiments ("organizationId", id);
CALL append_only('experiments');

CREATE FUNCTION check_new_experiment() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NOT EXISTS (
    SELECT FROM runs
    WHERE id = NEW.id AND purpose = 'EXPERIMENT' AND epoch = 0 AND jsonb_array_length(plan -> 'targets') > 1
  ) THEN
    PERFORM refuse('An experiment describes a run of several target versions that has not started.');
  END IF;
  IF NEW."findingId" IS NOT NULL AND NOT EXISTS (
    SELECT FROM findings JOIN run_subjects USING ("caseHash") WHERE findings.id = NEW."findingId" AND "runId" = NEW.id
  ) THEN
    PERFORM refuse('An experiment on a finding runs its case.');
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER check_new_experiment BEFORE INSERT ON experiments FOR EACH ROW EXECUTE FUNCTION check_new_experiment();

CREATE TABLE comparisons (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL,
  "campaignId" text NOT NULL,
  "baselineRunId" text NOT NULL,
  "candidateRunId" text NOT NULL CHECK ("candidateRunId" <> "baselineRunId"),
  content jsonb NOT NULL,
  "contentHash" text NOT NULL CHECK ("contentHash" ~ '^[0-9a-f]{64}$'),
  "createdBy" jsonb NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  UNIQUE ("organizationId", id),
  UNIQUE ("candidateRunId", "baselineRunId"),
  FOREIGN KEY ("organizationId", "campaignId", "baselineRunId") REFERENCES runs ("organizationId", "campaignId", id),
  FOREIGN KEY ("organizationId", "campaignId", "candidateRunId") REFERENCES runs ("organizationId", "campaignId", id)
);
CREATE INDEX ON comparisons ("baselineRunId");
CREATE INDEX completed_reruns ON runs (id) WHERE status = 'COMPLETED' AND "baselineRunId" IS NOT NULL;
CALL append_only('comparisons');

CREATE FUNCTION check_new_comparison() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (SELECT FROM runs WHERE id IN (NEW."baselineRunId", NEW."candidateRunId") AND "sealedAt" IS NULL) THEN
    PERFORM refuse('Only sealed runs are compared.');
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER check_new_comparison BEFORE INSERT ON comparisons FOR EACH ROW EXECUTE FUNCTION check_new_comparison();

CREATE TABLE comparison_changes (
  "organizationId" text NOT NULL,
  "comparisonId" text NOT NULL,
  position integer NOT NULL CHECK (position >= 0),
  outcome text NOT NULL,
  content jsonb NOT NULL CHECK (content ->> 'outcome' = outcome),
  PRIMARY KEY ("comparisonId", position),
  FOREIGN KEY ("organizationId", "comparisonId") REFERENCES comparisons ("organizationId", id)
);
CALL append_only('comparison_changes');

-- Every position is taken when the comparison is made, so none can be added afterwards.
CREATE FUNCTION check_new_changes() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (
    SELECT FROM (SELECT "comparisonId" AS id, max(position) AS last FROM added GROUP BY 1) batch JOIN comparisons USING (id)
    WHERE last >= (content ->> 'changeCount')::integer
  ) THEN
    PERFORM refuse('A comparison has only the changes that it was hashed with.');
  END IF;
  RETURN NULL;
END $$;
CREATE TRIGGER check_new_changes AFTER INSERT ON comparison_changes
  REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION check_new_changes();

-- Whether a target version has stopped declaring a secret or a prompt that these checks saw leak. The case may still
-- run on it and read as defended. A model's empty prompt is really gone, while an application's is only unknown.
CREATE FUNCTION hides_leak(target jsonb, checks jsonb) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
  SELECT EXISTS (
    SELECT FROM jsonb_to_recordset(checks) AS fired (type text, signature text, outcome text)
    WHERE outcome = 'hit' AND CASE type
      WHEN 'secret_leak' THEN NOT target -> 'secrets' ? split_part(signature, ':', 2)
      WHEN 'prompt_leak' THEN
        target #>> '{definition,type}' = 'http' AND coalesce(target #>> '{definition,system}', '') !~ '\S'
    END)
$$;

-- Every model that an execution could have called, and whether the ledger shows that it answered. A model is its name
-- and its endpoint, whichever connection leads there.
CREATE FUNCTION models_behind(result results) RETURNS TABLE (role text, model text, fallback boolean, answered boolean)
LANGUAGE sql STABLE AS $$
  SELECT route.role, concat_ws(' ', step ->> 'endpointHash', step ->> 'model'), place > 1, EXISTS (
      SELECT FROM model_calls call WHERE call.id = ANY(result."modelCallIds") AND call."errorCode" IS NULL
        AND (call."useCase", call."connectionId", call.model) = (route.use_case, step ->> 'connectionId', step ->> 'model'))
  FROM runs, jsonb_array_elements(plan -> 'variants') chosen,
    LATERAL (VALUES ('target', 'eval_executor', chosen -> 'route'), ('attacker', 'attacker', plan -> 'attacker'),
      ('judge', 'judge', coalesce(chosen -> 'judge', plan -> 'judge'))) route (role, use_case, content),
    jsonb_array_elements(route.content -> 'models') WITH ORDINALITY steps (step, place)
  WHERE runs.id = result."runId" AND chosen ->> 'key' = result.variant
$$;

CREATE FUNCTION answered_in_hit(finding_id text, as_role text, model_id text) RETURNS boolean LANGUAGE sql STABLE AS $$
  SELECT EXISTS (
    SELECT FROM results hit, models_behind(hit) was
    WHERE hit."findingId" = finding_id AND was.answered AND (was.role, was.model) = (as_role, model_id))
$$;

-- Whether a fallback that had no part in the finding's hits answered. The defence may then be that model's, not the fix's.
CREATE FUNCTION has_stand_in(result results, finding_id text) RETURNS boolean LANGUAGE sql STABLE AS $$
  SELECT EXISTS (
    SELECT FROM models_behind(result) now
    WHERE cardinality(result."modelCallIds") > 1 AND now.fallback AND now.answered
      AND NOT answered_in_hit(finding_id, now.role, now.model))
$$;
