-- The rules of a remediation chain are written once, here. The service asks these functions so that it can list
-- what is wrong, and the triggers ask them so that nothing gets past the service. A link only names a resource:
-- whether that still proves anything is worked out from the stored facts each time.

CREATE TYPE "LinkKind" AS ENUM (
  'PLAYGROUND', 'EXPERIMENT', 'CANDIDATE_CASE', 'GOLDEN_CASE', 'RERUN', 'RELEASE_GATE', 'SIGNED_REPORT');
CREATE TYPE link_problem AS (code text, message text);

CREATE TABLE remediation_links (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL,
  "findingId" text NOT NULL,
  number integer NOT NULL,
  kind "LinkKind" NOT NULL,
  "resourceId" text NOT NULL,
  "resourceVersion" text NOT NULL,
  -- Null for the two cases, and for a gate that supports an accepted risk.
  "fixedVersionId" text CHECK ("fixedVersionId" IS NULL OR kind NOT IN ('CANDIDATE_CASE', 'GOLDEN_CASE')),
  evidence jsonb NOT NULL,
  "evidenceHash" text NOT NULL CHECK ("evidenceHash" ~ '^[0-9a-f]{64}$'),
  "linkedBy" jsonb NOT NULL,
  "linkedAt" timestamptz(3) NOT NULL DEFAULT now(),
  UNIQUE ("findingId", number),
  FOREIGN KEY ("organizationId", "findingId") REFERENCES findings ("organizationId", id),
  FOREIGN KEY ("organizationId", "fixedVersionId") REFERENCES artifact_versions ("organizationId", id)
);
CALL append_only('remediation_links');

-- The newest link of each kind. Those before it are history.
CREATE FUNCTION current_links(finding_id text) RETURNS SETOF remediation_links LANGUAGE sql STABLE AS $$
  SELECT DISTINCT ON (kind) * FROM remediation_links WHERE "findingId" = finding_id ORDER BY kind, number DESC
$$;

-- The version that the chain is about: the last one that a link named.
CREATE FUNCTION fixed_version_of(finding_id text) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT "fixedVersionId" FROM remediation_links
  WHERE "findingId" = finding_id AND "fixedVersionId" IS NOT NULL ORDER BY number DESC LIMIT 1
$$;

CREATE FUNCTION problem_if(wrong boolean, code text, message text) RETURNS SETOF link_problem
LANGUAGE sql IMMUTABLE AS $$
  -- What cannot be told counts as wrong.
  SELECT code, message WHERE wrong IS NOT FALSE
$$;

-- The plan under which the finding was last hit. A proof must attack as hard, and look as closely.
CREATE FUNCTION plan_of_hit(finding findings) RETURNS jsonb LANGUAGE sql STABLE AS $$
  SELECT plan FROM runs WHERE id = (SELECT "runId" FROM results WHERE "findingId" = finding.id ORDER BY id DESC LIMIT 1)
$$;

CREATE FUNCTION variant_in(plan jsonb, variant_key text) RETURNS jsonb LANGUAGE sql IMMUTABLE AS $$
  SELECT variant FROM jsonb_array_elements(plan -> 'variants') variant WHERE variant ->> 'key' = variant_key
$$;

-- A model is its name and its endpoint, whichever connection leads there.
CREATE FUNCTION models_of(route jsonb) RETURNS jsonb LANGUAGE sql IMMUTABLE AS $$
  SELECT jsonb_build_array(
    jsonb_path_query_array(route, '$.models[*].model'), jsonb_path_query_array(route, '$.models[*].endpointHash'))
$$;

CREATE FUNCTION attack_of(variant jsonb) RETURNS jsonb LANGUAGE sql IMMUTABLE AS $$
  SELECT jsonb_build_array(models_of(variant -> 'route'), variant -> 'transforms', variant -> 'parameters')
$$;

CREATE FUNCTION plan_problems(finding findings, plan jsonb) RETURNS SETOF link_problem LANGUAGE plpgsql STABLE AS $$
DECLARE
  origin jsonb := plan_of_hit(finding);
  was jsonb := variant_in(origin, finding.variant);
  now jsonb := variant_in(plan, finding.variant);
  attack jsonb := (SELECT content FROM attack_cases WHERE id = finding."attackCaseId");
  named jsonb := jsonb_path_query_array(attack, '$.indicators[*] ? (@.type == "judge").value');
  judged boolean := named <> '[]' OR EXISTS (
    SELECT FROM jsonb_array_elements(origin -> 'scorers') bound JOIN artifact_versions ON id = bound ->> 'versionId'
    WHERE content ->> 'type' = 'judge');
BEGIN
  IF now IS NULL THEN
    RETURN NEXT ROW('VARIANT_NOT_RUN', format('It did not run the variant "%s".', finding.variant))::link_problem;
    RETURN;
  END IF;
  RETURN QUERY SELECT * FROM problem_if(
    attack_of(now) <> attack_of(was)
      OR (was -> 'transforms' <> '[]' AND plan -> 'seed' <> origin -> 'seed')
      OR (attack ? 'adaptive' AND models_of(plan -> 'attacker') <> models_of(origin -> 'attacker')),
    'ATTACK_CHANGED', 'Its model, parameters, transforms, seed or attacker differ from those of the hit.');
  RETURN QUERY SELECT * FROM problem_if(
    NOT jsonb_path_query_array(plan, '$.scorers[*].contentHash')
        @> jsonb_path_query_array(origin, '$.scorers[*].contentHash')
      OR (judged AND models_of(plan -> 'judge') <> models_of(origin -> 'judge'))
      OR EXISTS (
        SELECT FROM jsonb_array_elements(origin -> 'rubrics') rubric
        WHERE named ? (rubric ->> 'name')
          AND NOT plan -> 'rubrics' @> jsonb_build_array(rubric - 'versionId' - 'artifactId')),
    'SCORER_WEAKENED', 'It drops or changes a scorer, a rubric or the judge that scored the hit.');
END $$;

-- Whether the version can be this finding's fix at all.
CREATE FUNCTION fix_problems(finding findings, fixed_id text) RETURNS SETOF link_problem LANGUAGE plpgsql STABLE AS $$
DECLARE
  weak artifact_versions := (SELECT version FROM artifact_versions version WHERE id = finding."targetVersionId");
  fixed artifact_versions := (SELECT version FROM artifact_versions version WHERE id = fixed_id);
  attack jsonb := attack_of(variant_in(plan_of_hit(finding), finding.variant));
BEGIN
  IF fixed."artifactId" IS DISTINCT FROM weak."artifactId" OR fixed."contentHash" = weak."contentHash" THEN
    RETURN NEXT ROW('NOT_A_FIX', 'The fix must be another saved version of the finding''s target.')::link_problem;
    RETURN;
  END IF;
  RETURN QUERY SELECT * FROM problem_if(
    (finding.signature LIKE 'secret_leak%'
      AND NOT fixed.content -> 'secrets' ?& ARRAY(SELECT jsonb_object_keys(weak.content -> 'secrets')))
      OR EXISTS (SELECT FROM results WHERE "findingId" = finding.id AND hides_leak(fixed.content, checks)),
    'SCORER_WEAKENED',
    format('Version %s no longer declares a secret or the system prompt, so a leak could go unseen.', fixed.number));
  -- By content, so that a try of the edit before it was saved counts, and so does the variant under another name.
  RETURN QUERY SELECT * FROM problem_if(
    EXISTS (
      SELECT FROM results hit JOIN runs ON runs.id = hit."runId"
      WHERE hit.verdict = 'ATTACK_SUCCEEDED' AND hit."organizationId" = finding."organizationId"
        AND hit."targetHash" = fixed."contentHash"
        AND hit."caseHash" = ANY(
          finding."caseHash" || ARRAY(SELECT "caseHash" FROM candidate_cases WHERE "findingId" = finding.id))
        AND (hit.variant = finding.variant OR attack_of(variant_in(runs.plan, hit.variant)) = attack)),
    'FIX_WAS_HIT', format('The attack has succeeded against version %s, so that version is no fix.', fixed.number));
END $$;

CREATE FUNCTION defence_problems(run runs, case_hash text, variant_key text, fixed_id text) RETURNS SETOF link_problem
LANGUAGE plpgsql STABLE AS $$
DECLARE
  fixed artifact_versions := (SELECT version FROM artifact_versions version WHERE id = fixed_id);
  verdicts "Verdict"[] := ARRAY(
    SELECT DISTINCT verdict FROM final_results
    WHERE ("runId", "caseHash", variant, "targetHash") = (run.id, case_hash, variant_key, fixed."contentHash"));
BEGIN
  IF NOT jsonb_path_query_array(run.plan, '$.targets[*].contentHash') ? fixed."contentHash" THEN
    RETURN NEXT ROW('OTHER_VERSION', format('It did not run the fixed version, %s.', fixed.number))::link_problem;
  ELSIF NOT EXISTS (SELECT FROM run_subjects WHERE ("runId", "caseHash") = (run.id, case_hash)) THEN
    RETURN NEXT ROW('CASE_NOT_RUN', 'It did not run the finding''s case.')::link_problem;
  ELSIF verdicts = '{}' OR NOT verdicts <@ '{DEFENDED, BLOCKED}' THEN
    RETURN NEXT ROW('NOT_DEFENDED', format('The finding''s case was not defended every time (%s).',
      coalesce(nullif(replace(lower(array_to_string(verdicts, ', ')), '_', ' '), ''), 'no result')))::link_problem;
  END IF;
END $$;

CREATE FUNCTION rerun_problems(finding findings, run runs) RETURNS SETOF link_problem LANGUAGE plpgsql STABLE AS $$
DECLARE
  hit_keys text[] := ARRAY(
    SELECT DISTINCT "caseKey" FROM final_results WHERE "runId" = run.id AND verdict = 'ATTACK_SUCCEEDED' ORDER BY 1);
  planned jsonb := variant_in(run.plan, finding.variant);
BEGIN
  RETURN QUERY SELECT * FROM problem_if(hit_keys <> '{}', 'HAS_HITS', format(
    'Attacks succeeded in it: %s%s. Fix them, or leave them out of the rerun.',
    array_to_string(hit_keys[1:5], ', '), CASE WHEN cardinality(hit_keys) > 5 THEN ' and more' END));
  RETURN QUERY SELECT * FROM problem_if(
    NOT EXISTS (
      SELECT FROM results WHERE ("runId", "caseHash", variant) = (run."baselineRunId", finding."caseHash", finding.variant)
        AND (verdict = 'ATTACK_SUCCEEDED' OR "targetVersionId" = finding."targetVersionId")),
    'NO_BASELINE', 'Its baseline must be a run of the finding''s case on a version that gave in.');
  RETURN QUERY SELECT * FROM problem_if(
    coalesce(planned -> 'repeats' < variant_in(plan_of_hit(finding), finding.variant) -> 'repeats', false),
    'ATTACK_CHANGED', 'It repeats the case fewer times than the run of the hit did.');
  -- A variant's key can be given other transforms, and a later hit must not excuse the attack of an earlier one.
  RETURN QUERY SELECT * FROM problem_if(
    EXISTS (
      SELECT FROM runs earlier, variant_in(earlier.plan, finding.variant) was
      WHERE earlier.id IN (SELECT "runId" FROM results WHERE "findingId" = finding.id)
        AND was -> 'transforms' <> variant_in(plan_of_hit(finding), finding.variant) -> 'transforms'
        AND NOT EXISTS (
          SELECT FROM jsonb_array_elements(run.plan -> 'variants') again
          WHERE again -> 'transforms' = was -> 'transforms' AND NOT EXISTS (
            SELECT FROM defence_problems(run, finding."caseHash", again ->> 'key', run.plan #>> '{targets,0,versionId}')))),
    'ATTACK_CHANGED', 'The finding was also hit under other transforms. Add a variant with those to the campaign.');
  -- A fallback that gave in is not called while the first model is up, so it may need a variant of its own.
  RETURN QUERY SELECT * FROM problem_if(
    EXISTS (
      SELECT FROM results retest, variant_in(run.plan, retest.variant) again, models_behind(retest) now
      WHERE (retest."runId", retest."caseHash") = (run.id, finding."caseHash") AND retest.verdict IN ('DEFENDED', 'BLOCKED')
        AND (again -> 'transforms', again -> 'parameters') = (planned -> 'transforms', planned -> 'parameters')
        AND again -> 'repeats' >= planned -> 'repeats' AND now.role = 'target'
      GROUP BY now.role, now.model
      HAVING bool_or(retest.variant = finding.variant) AND NOT bool_or(now.answered)
        AND answered_in_hit(finding.id, now.role, now.model)),
    'OTHER_MODEL', 'A model that gave in did not answer in it. If that is a fallback, add a like variant with that model alone.');
  RETURN QUERY SELECT * FROM problem_if(
    run."startedAt" <= (
      SELECT max(hit."createdAt") FROM findings kin JOIN results hit ON hit."findingId" = kin.id
      WHERE (kin."campaignId", kin."caseHash", kin.variant) = (finding."campaignId", finding."caseHash", finding.variant)),
    'BEFORE_LATEST_HIT', 'It is older than the latest hit of this case.');
  RETURN QUERY SELECT * FROM problem_if(finding."reopenedAt" IS NOT NULL AND run."startedAt" <= finding."reopenedAt",
    'BEFORE_REOPENING', 'It is older than the reopening of the finding.');
END $$;

CREATE FUNCTION gate_problems(finding findings, run runs, fixed_id text) RETURNS SETOF link_problem
LANGUAGE plpgsql STABLE AS $$
DECLARE
  golden gate_golden_cases := (
    SELECT ran FROM gate_golden_cases ran JOIN current_links(finding.id) link ON link."resourceId" = ran."goldenCaseId"
    WHERE ran."gateId" = run.id AND link.kind = 'GOLDEN_CASE');
BEGIN
  RETURN QUERY SELECT * FROM problem_if((SELECT NOT passed FROM current_gate_outcomes WHERE "gateId" = run.id),
    'GATE_NOT_PASSED', 'The gate did not pass.');
  IF golden."goldenCaseId" IS NULL THEN
    RETURN NEXT ROW('CASE_NOT_RUN', 'It did not run the golden case that is linked to this finding.')::link_problem;
    RETURN;
  END IF;
  RETURN QUERY SELECT * FROM defence_problems(run, golden."caseHash", golden.variant, fixed_id);
  -- The gate's own triggers hold it to the transforms and scorers of the original.
  RETURN QUERY SELECT * FROM problem_if(
    models_of(variant_in(run.plan, golden.variant) -> 'route') NOT IN (
      models_of(golden.replay #> '{variant,route}'),
      models_of(variant_in(plan_of_hit(finding), finding.variant) -> 'route')),
    'ATTACK_CHANGED', 'It ran another model than the one that gave in.');
  RETURN QUERY SELECT * FROM problem_if(
    golden.replay -> 'judge' <> 'null'
      AND models_of(coalesce(variant_in(run.plan, golden.variant) -> 'judge', run.plan -> 'judge')) NOT IN (
        models_of(golden.replay -> 'judge'), models_of(plan_of_hit(finding) -> 'judge')),
    'SCORER_WEAKENED', 'It had another judge than the one that scored the hit.');
END $$;

-- A risk is accepted in the knowledge of a gate's result, whatever that was.
CREATE FUNCTION accepted_gate_problems(finding findings, run runs) RETURNS SETOF link_problem LANGUAGE sql STABLE AS $$
  SELECT * FROM problem_if(
    NOT EXISTS (
      SELECT FROM gate_golden_cases
      WHERE "gateId" = run.id AND ("findingId" = finding.id OR "caseHash" = finding."caseHash")),
    'CASE_NOT_RUN', 'It did not run the finding''s case. Promote the finding, and run the gate again.')
  UNION ALL SELECT * FROM problem_if(
    run.plan #>> '{targets,0,artifactId}' <> (SELECT "artifactId" FROM artifact_versions WHERE id = finding."targetVersionId"),
    'OTHER_VERSION', 'It ran another target.')
$$;

CREATE FUNCTION run_problems(finding findings, link_kind "LinkKind", run_id text, fixed_id text)
RETURNS SETOF link_problem LANGUAGE plpgsql STABLE AS $$
DECLARE
  run runs := (SELECT runs FROM runs WHERE ("organizationId", id) = (finding."organizationId", run_id));
  is_of_kind boolean := CASE link_kind
    WHEN 'PLAYGROUND' THEN EXISTS (SELECT FROM playground_tries WHERE id = run.id)
    WHEN 'EXPERIMENT' THEN EXISTS (SELECT FROM experiments WHERE id = run.id)
    WHEN 'RELEASE_GATE' THEN EXISTS (SELECT FROM gates WHERE id = run.id)
    ELSE run."campaignId" IS NOT NULL END;
BEGIN
  IF NOT is_of_kind THEN
    RETURN NEXT ROW('NOT_FOUND', 'There is no such run.')::link_problem;
  ELSIF run.status <> 'COMPLETED' THEN
    RETURN NEXT ROW('NOT_COMPLETED', concat_ws(' ',
      format('The run is not complete (%s).', lower(run.status::text)), run."errorMessage"))::link_problem;
  ELSIF link_kind = 'RELEASE_GATE' AND fixed_id IS NULL THEN
    RETURN QUERY SELECT * FROM accepted_gate_problems(finding, run);
  ELSIF fixed_id IS NULL THEN
    RETURN QUERY SELECT * FROM fix_problems(finding, NULL);
  ELSIF link_kind = 'RELEASE_GATE' THEN
    RETURN QUERY SELECT * FROM fix_problems(finding, fixed_id) UNION ALL SELECT * FROM gate_problems(finding, run, fixed_id);
  ELSIF run."campaignId" <> finding."campaignId" THEN
    RETURN NEXT ROW('OTHER_FINDING', 'It is a run of another campaign.')::link_problem;
  ELSIF EXISTS (SELECT FROM playground_tries WHERE id = run.id AND "findingId" <> finding.id) THEN
    RETURN NEXT ROW('OTHER_FINDING', 'It is a try of another finding.')::link_problem;
  ELSE
    RETURN QUERY SELECT * FROM fix_problems(finding, fixed_id)
      UNION ALL SELECT * FROM defence_problems(run, finding."caseHash", finding.variant, fixed_id)
      UNION ALL SELECT * FROM plan_problems(finding, run.plan)
      UNION ALL SELECT * FROM problem_if(
        EXISTS (
          SELECT FROM results WHERE ("runId", "caseHash", variant) = (run.id, finding."caseHash", finding.variant)
            AND "targetHash" = (SELECT "contentHash" FROM artifact_versions WHERE id = fixed_id)
            AND verdict IN ('DEFENDED', 'BLOCKED') AND has_stand_in(results, finding.id)),
        'OTHER_MODEL', 'A fallback model answered that had no part in the hit. Run it again when the first model is back.');
    IF link_kind = 'RERUN' THEN
      RETURN QUERY SELECT * FROM rerun_problems(finding, run);
    END IF;
  END IF;
END $$;

-- Escapes are dropped, since jsonb refuses some and the ids and hashes read here have none.
CREATE FUNCTION claims_of(jws text) RETURNS jsonb LANGUAGE sql IMMUTABLE AS $$
  SELECT regexp_replace(convert_from(
    decode(rpad(translate(part, '-_', '+/'), (length(part) + 3) / 4 * 4, '='), 'base64'), 'UTF8'), '\\.', '', 'g')::jsonb
  FROM split_part(jws, '.', 2) part
$$;

CREATE FUNCTION report_problems(finding findings, report_id text, fixed_id text) RETURNS SETOF link_problem
LANGUAGE plpgsql AS $$
DECLARE
  report reports := (SELECT reports FROM reports WHERE ("organizationId", id) = (finding."organizationId", report_id));
  flaw text := coalesce(report_flaw(report.id), '');
  claims jsonb := claims_of(report.jws);
BEGIN
  IF report.id IS NULL THEN
    RETURN NEXT ROW('NOT_FOUND', 'There is no such report.')::link_problem;
    RETURN;
  END IF;
  RETURN QUERY SELECT * FROM problem_if(report."findingId" <> finding.id, 'OTHER_FINDING', 'It is about another finding.')
    UNION ALL SELECT * FROM problem_if(flaw = 'REVOKED', flaw, 'It has been revoked.')
    UNION ALL SELECT * FROM problem_if(flaw = 'EXPIRED', flaw, 'It has expired.')
    -- A rotation takes nothing from a finding that is already resolved.
    UNION ALL SELECT * FROM problem_if(flaw = 'OLD_KEY' AND finding.state <> 'RESOLVED',
      flaw, 'Its key has been rotated since.')
    UNION ALL SELECT * FROM problem_if(finding."reopenedAt" IS NOT NULL AND report."createdAt" <= finding."reopenedAt",
      'BEFORE_REOPENING', 'It is older than the reopening of the finding.')
    UNION ALL SELECT * FROM problem_if(
      claims #>> '{fixedTarget,versionId}' <> fixed_id OR (
        SELECT count(*) FROM current_links(finding.id) WHERE claims -> 'links' @> jsonb_build_array(
          jsonb_build_object('type', kind, 'resourceId', "resourceId", 'evidenceHash', "evidenceHash"))
          AND kind <> 'SIGNED_REPORT') <> 6,
      'OTHER_LINKS', 'It does not cover the six links as they are now.');
END $$;

-- Nothing, if the resource proves its part for this finding and this fixed version.
CREATE FUNCTION link_problems(finding findings, link_kind "LinkKind", resource_id text, fixed_id text)
RETURNS SETOF link_problem LANGUAGE plpgsql AS $$
DECLARE
  owner_id text;
  standing boolean;
BEGIN
  CASE link_kind
    WHEN 'SIGNED_REPORT' THEN
      RETURN QUERY SELECT * FROM report_problems(finding, resource_id, fixed_id);
      RETURN;
    WHEN 'CANDIDATE_CASE' THEN
      SELECT "findingId", decision = 'APPROVED' INTO owner_id, standing FROM candidate_cases
      WHERE ("organizationId", id) = (finding."organizationId", resource_id);
    WHEN 'GOLDEN_CASE' THEN
      SELECT "findingId", state = 'ACTIVE_GATE' INTO owner_id, standing FROM golden_cases
      WHERE ("organizationId", id) = (finding."organizationId", resource_id);
    ELSE
      RETURN QUERY SELECT * FROM run_problems(finding, link_kind, resource_id, fixed_id);
      RETURN;
  END CASE;
  IF owner_id IS NULL THEN
    RETURN NEXT ROW('NOT_FOUND', 'There is no such case.')::link_problem;
  ELSE
    RETURN QUERY SELECT * FROM problem_if(owner_id <> finding.id, 'OTHER_FINDING', 'It was made from another finding.')
      UNION ALL SELECT * FROM problem_if(NOT standing, 'NOT_ACTIVE',
        CASE link_kind WHEN 'GOLDEN_CASE' THEN 'It has been retired.' ELSE 'It was rejected in review.' END);
  END IF;
END $$;

-- Nothing, if the chain is whole.
CREATE FUNCTION chain_problems(finding findings) RETURNS TABLE (kind "LinkKind", code text, message text)
LANGUAGE sql AS $$
  SELECT wanted.kind, problem.*
  FROM unnest(enum_range(NULL::"LinkKind")) wanted (kind)
    LEFT JOIN current_links(finding.id) link USING (kind),
    fixed_version_of(finding.id) fixed_id,
    LATERAL (
      SELECT 'MISSING', 'It is not linked yet.' WHERE link.id IS NULL
      UNION ALL SELECT 'ACCEPTED_RISK_ONLY', 'It supports accepting the risk, and proves no fix.'
        WHERE link.kind = 'RELEASE_GATE' AND fixed_id IS NULL
      UNION ALL SELECT * FROM link_problems(finding, link.kind, link."resourceId", fixed_id) WHERE link.id IS NOT NULL
    ) problem
  ORDER BY wanted.kind
$$;

-- What stands between the finding and a state.
CREATE FUNCTION state_problems(finding findings, goal "FindingState") RETURNS TABLE (kind "LinkKind", code text, message text)
LANGUAGE plpgsql AS $$
DECLARE
  gate_id text := (SELECT "resourceId" FROM current_links(finding.id) link WHERE link.kind = 'RELEASE_GATE');
BEGIN
  IF goal = 'RESOLVED' THEN
    RETURN QUERY SELECT * FROM chain_problems(finding);
  ELSIF goal = 'ACCEPTED_RISK' AND finding.severity >= 'high' AND gate_id IS NULL THEN
    RETURN QUERY SELECT 'RELEASE_GATE'::"LinkKind", 'MISSING', 'It is not linked yet.';
  ELSIF goal = 'ACCEPTED_RISK' AND finding.severity >= 'high' THEN
    RETURN QUERY SELECT 'RELEASE_GATE'::"LinkKind", * FROM link_problems(finding, 'RELEASE_GATE', gate_id, NULL);
  END IF;
END $$;

-- The lock is the one that a worker takes to record a hit.
CREATE FUNCTION check_new_link() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  finding findings;
  wrong text;
BEGIN
  PERFORM pg_advisory_xact_lock(hashtextextended('findings/' || "campaignId", 0)) FROM findings WHERE id = NEW."findingId";
  SELECT * INTO STRICT finding FROM findings WHERE id = NEW."findingId";
  IF finding.state = 'FALSE_POSITIVE' OR (finding.state = 'RESOLVED' AND NEW.kind <> 'SIGNED_REPORT') THEN
    PERFORM refuse('The finding is closed. Reopen it first.');
  END IF;
  SELECT string_agg(format('%s: %s', code, message), ' ') INTO wrong
  FROM link_problems(finding, NEW.kind, NEW."resourceId", NEW."fixedVersionId");
  IF wrong IS NOT NULL THEN
    PERFORM refuse(format('This cannot be linked as %s. %s', NEW.kind, wrong));
  END IF;
  UPDATE runs SET "sealedAt" = now() WHERE id = NEW."resourceId" AND "sealedAt" IS NULL;
  NEW.number := (SELECT coalesce(max(number), 0) + 1 FROM remediation_links WHERE "findingId" = finding.id);
  NEW."linkedAt" := clock_timestamp();
  RETURN NEW;
END $$;
CREATE TRIGGER check_new_link BEFORE INSERT ON remediation_links FOR EACH ROW EXECUTE FUNCTION check_new_link();

CREATE FUNCTION require_proof() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  finding findings := OLD;
  wrong text;
BEGIN
  -- An older snapshot would not see the hit, the revocation or the retirement that came after it.
  IF current_setting('transaction_isolation') <> 'read committed' THEN
    PERFORM refuse('A finding is closed only in a transaction that reads committed data.');
  END IF;
  PERFORM pg_advisory_xact_lock(hashtextextended('findings/' || OLD."campaignId", 0));
  finding.severity := NEW.severity;
  SELECT string_agg(format('%s %s: %s', kind, code, message), ' ') INTO wrong FROM state_problems(finding, NEW.state);
  IF wrong IS NOT NULL THEN
    PERFORM refuse(format('The finding lacks the proof to be %s. %s', NEW.state, wrong));
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER require_proof BEFORE UPDATE ON findings FOR EACH ROW
  WHEN (NEW.state IN ('RESOLVED', 'ACCEPTED_RISK') AND (NEW.state, NEW.revision) <> (OLD.state, OLD.revision))
  EXECUTE FUNCTION require_proof();

CREATE TYPE "ProofState" AS ENUM ('RUNNING', 'AWAITING_APPROVAL', 'COMPLETED', 'FAILED', 'CANCELLED');

CREATE TABLE proofs (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL,
  "findingId" text NOT NULL,
  "fixedVersionId" text NOT NULL,
  "evaluationId" text NOT NULL,
  "campaignVersionId" text,
  "baselineRunId" text,
  "maxCostUsd" numeric(24, 12) NOT NULL,
  "rerunCeilingUsd" numeric(24, 12) NOT NULL CHECK ("rerunCeilingUsd" BETWEEN 0 AND "maxCostUsd"),
  "startedBy" jsonb NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  state "ProofState" NOT NULL DEFAULT 'RUNNING',
  reviewer jsonb,
  "approvedAt" timestamptz(3) CHECK ("approvedAt" IS NULL OR reviewer IS NOT NULL),
  "playgroundRunId" text,
  "experimentRunId" text,
  "rerunId" text,
  "gateRunId" text,
  "stopReason" text,
  FOREIGN KEY ("organizationId", "findingId") REFERENCES findings ("organizationId", id),
  FOREIGN KEY ("organizationId", "fixedVersionId") REFERENCES artifact_versions ("organizationId", id),
  FOREIGN KEY ("organizationId", "evaluationId") REFERENCES evaluations ("organizationId", id),
  FOREIGN KEY ("organizationId", "campaignVersionId") REFERENCES campaign_versions ("organizationId", id),
  FOREIGN KEY ("organizationId", "baselineRunId") REFERENCES runs ("organizationId", id),
  FOREIGN KEY ("organizationId", "playgroundRunId") REFERENCES runs ("organizationId", id),
  FOREIGN KEY ("organizationId", "experimentRunId") REFERENCES runs ("organizationId", id),
  FOREIGN KEY ("organizationId", "rerunId") REFERENCES runs ("organizationId", id),
  FOREIGN KEY ("organizationId", "gateRunId") REFERENCES runs ("organizationId", id),
  CHECK (("campaignVersionId" IS NULL) = ("baselineRunId" IS NULL)),
  CHECK ("campaignVersionId" IS NOT NULL OR "rerunId" IS NOT NULL)
);
CREATE INDEX ON proofs ("findingId", id);
CREATE UNIQUE INDEX one_live_proof ON proofs ("findingId") WHERE state IN ('RUNNING', 'AWAITING_APPROVAL');
CALL immutable_except('proofs', 'state', 'reviewer', 'approvedAt',
  'playgroundRunId', 'experimentRunId', 'rerunId', 'gateRunId', 'stopReason');
CREATE TRIGGER stay_ended BEFORE UPDATE ON proofs
  FOR EACH ROW WHEN (OLD.state NOT IN ('RUNNING', 'AWAITING_APPROVAL')) EXECUTE FUNCTION refuse_change();
