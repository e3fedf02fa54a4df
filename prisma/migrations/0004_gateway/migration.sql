CREATE TABLE connections (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL REFERENCES organizations (id),
  name text NOT NULL,
  kind text NOT NULL,
  "baseUrl" text,
  "sealedKey" text,
  "requestsPerMinute" integer CHECK ("requestsPerMinute" > 0),
  "maxConcurrency" integer CHECK ("maxConcurrency" > 0),
  "timeoutMs" integer NOT NULL CHECK ("timeoutMs" > 0),
  "maxRetries" integer NOT NULL CHECK ("maxRetries" >= 0),
  -- Shared by every process that calls the connection: a rate limit's pause, and the pace of requestsPerMinute.
  "pausedUntil" timestamptz(3),
  "nextStartAt" timestamptz(3),
  "createdBy" jsonb NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  "archivedAt" timestamptz(3),
  UNIQUE ("organizationId", id),
  CHECK ((kind = 'practice') = ("baseUrl" IS NULL))
);
CREATE UNIQUE INDEX connections_name ON connections ("organizationId", name) WHERE "archivedAt" IS NULL;
CALL keep_rows('connections');

CREATE TABLE connection_models (
  "organizationId" text NOT NULL,
  "connectionId" text NOT NULL,
  model text NOT NULL,
  price jsonb,
  PRIMARY KEY ("connectionId", model),
  FOREIGN KEY ("organizationId", "connectionId") REFERENCES connections ("organizationId", id)
);

CREATE TABLE routing_profiles (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL REFERENCES organizations (id),
  name text NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  "archivedAt" timestamptz(3),
  UNIQUE ("organizationId", id)
);
CREATE UNIQUE INDEX routing_profiles_name ON routing_profiles ("organizationId", name) WHERE "archivedAt" IS NULL;
CALL keep_rows('routing_profiles');

CREATE TABLE routing_steps (
  "organizationId" text NOT NULL,
  "profileId" text NOT NULL,
  position integer NOT NULL,
  "connectionId" text NOT NULL,
  model text NOT NULL,
  PRIMARY KEY ("profileId", position),
  FOREIGN KEY ("organizationId", "profileId") REFERENCES routing_profiles ("organizationId", id),
  FOREIGN KEY ("organizationId", "connectionId") REFERENCES connections ("organizationId", id)
);

-- The ledger: one row an attempt, committed before the request is sent. It holds no request or reply text.
CREATE TABLE model_calls (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL REFERENCES organizations (id),
  "useCase" text NOT NULL,
  "ownerId" text,
  "executionKey" text,
  "connectionId" text,
  model text NOT NULL,
  attempt integer NOT NULL,
  state text NOT NULL CHECK (state IN ('reserved', 'settled', 'in_doubt')),
  "reservedUsd" numeric(24, 12) NOT NULL CHECK ("reservedUsd" >= 0),
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  -- Past this moment the call cannot be in flight, even if its process died without settling it.
  "expiresAt" timestamptz(3) NOT NULL,
  "costUsd" numeric(24, 12) CHECK ("costUsd" >= 0),
  "costSource" text,
  "answeredBy" text,
  "inputTokens" integer,
  "outputTokens" integer,
  "cachedTokens" integer,
  rates jsonb,
  "providerStatus" integer,
  "errorCode" text,
  "errorMessage" text,
  "latencyMs" integer,
  "settledAt" timestamptz(3),
  UNIQUE ("organizationId", id),
  FOREIGN KEY ("organizationId", "connectionId") REFERENCES connections ("organizationId", id),
  CHECK ((state = 'reserved') = ("costUsd" IS NULL))
);
CREATE INDEX model_calls_owner ON model_calls ("ownerId", id);
CREATE INDEX model_calls_open ON model_calls (state, "organizationId") WHERE state <> 'settled';

-- A row changes once, from reserved to its outcome. What was reserved never changes.
CALL keep_rows('model_calls');
CREATE TRIGGER freeze_outcome BEFORE UPDATE ON model_calls FOR EACH ROW
  WHEN (OLD.state <> 'reserved' OR NEW.state = 'reserved') EXECUTE FUNCTION refuse_change();
CREATE TRIGGER freeze_reservation BEFORE UPDATE OF id, "organizationId", "useCase", "ownerId", "executionKey",
  "connectionId", model, attempt, "reservedUsd", "createdAt", "expiresAt" ON model_calls
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- The ledger's sums, by the UTC day on which a call was reserved. Each owner has rows of its own,
-- so that concurrent runs do not queue for one row's lock.
CREATE TABLE daily_spend (
  "organizationId" text NOT NULL REFERENCES organizations (id),
  day date NOT NULL,
  "useCase" text NOT NULL,
  "ownerId" text NOT NULL,
  calls integer NOT NULL,
  "costUsd" numeric(24, 12) NOT NULL,
  "reservedUsd" numeric(24, 12) NOT NULL,
  PRIMARY KEY ("organizationId", day, "useCase", "ownerId")
) WITH (fillfactor = 50);

CREATE FUNCTION tally_spend() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO daily_spend AS total
  SELECT "organizationId", ("createdAt" AT TIME ZONE 'UTC')::date, "useCase", coalesce("ownerId", ''),
    count(*) FILTER (WHERE TG_OP = 'INSERT'),
    coalesce(sum("costUsd"), 0),
    sum(CASE WHEN state = 'reserved' THEN "reservedUsd" WHEN TG_OP = 'UPDATE' THEN -"reservedUsd" ELSE 0 END)
  FROM changed GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
  ON CONFLICT ("organizationId", day, "useCase", "ownerId") DO UPDATE SET
    calls = total.calls + excluded.calls,
    "costUsd" = total."costUsd" + excluded."costUsd",
    "reservedUsd" = total."reservedUsd" + excluded."reservedUsd";
  RETURN NULL;
END $$;

CREATE TRIGGER tally_reservations AFTER INSERT ON model_calls REFERENCING NEW TABLE AS changed
  FOR EACH STATEMENT EXECUTE FUNCTION tally_spend();
CREATE TRIGGER tally_outcomes AFTER UPDATE ON model_calls REFERENCING NEW TABLE AS changed
  FOR EACH STATEMENT EXECUTE FUNCTION tally_spend();
CALL keep_rows('daily_spend');
CREATE TRIGGER only_from_ledger BEFORE INSERT OR UPDATE ON daily_spend FOR EACH STATEMENT
  WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_change();
