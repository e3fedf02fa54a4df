CREATE TYPE "DeliveryState" AS ENUM ('PENDING', 'SUCCEEDED', 'FAILED');

-- A row is archived and never removed, so that no run's transaction can lose a race against its removal.
CREATE TABLE webhooks (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL REFERENCES organizations (id),
  name text NOT NULL,
  url text NOT NULL,
  events text[] NOT NULL,
  "sealedSecret" text NOT NULL,
  "createdBy" jsonb NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  "archivedAt" timestamptz(3),
  "leaseExpiresAt" timestamptz(3),
  UNIQUE ("organizationId", id)
);
CALL keep_rows('webhooks');

-- A UUIDv7, like the ids that the server makes: 48 bits of milliseconds, the version, and random bits.
CREATE FUNCTION new_id() RETURNS text LANGUAGE sql VOLATILE
  RETURN (lpad(to_hex(floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint), 12, '0') || '7'
    || substr(replace(gen_random_uuid()::text, '-', ''), 14))::uuid::text;

CREATE TABLE webhook_deliveries (
  id text PRIMARY KEY DEFAULT new_id(),
  "organizationId" text NOT NULL,
  "webhookId" text NOT NULL,
  event text NOT NULL,
  data jsonb NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  state "DeliveryState" NOT NULL DEFAULT 'PENDING',
  attempts integer NOT NULL DEFAULT 0,
  "nextAttemptAt" timestamptz(3) DEFAULT now(),
  "lastAttemptAt" timestamptz(3),
  "responseStatus" integer,
  error text,
  FOREIGN KEY ("organizationId", "webhookId") REFERENCES webhooks ("organizationId", id),
  CHECK ((state = 'PENDING') = ("nextAttemptAt" IS NOT NULL))
);
CREATE INDEX ON webhook_deliveries ("organizationId", id);
CREATE INDEX ON webhook_deliveries ("webhookId", "createdAt");
CREATE INDEX due_deliveries ON webhook_deliveries ("webhookId", "nextAttemptAt") WHERE "nextAttemptAt" IS NOT NULL;

-- The outbox is written by the transaction that makes the event, so that neither exists without the other.
CREATE FUNCTION announce_finished_run() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO webhook_deliveries ("organizationId", "webhookId", event, data)
  SELECT hook."organizationId", hook.id, 'run.finished', jsonb_build_object(
    'id', NEW.id, 'purpose', NEW.purpose, 'status', NEW.status, 'errorCode', NEW."errorCode",
    'campaign', (SELECT jsonb_build_object('id', id, 'name', name) FROM artifacts WHERE id = NEW."campaignId"),
    'planned', NEW.planned, 'costUsd', trim_scale(NEW."costUsd")::text,
    'verdicts', (
      SELECT jsonb_object_agg(kind, (
        SELECT coalesce(sum(count), 0) FROM run_tallies WHERE "runId" = NEW.id AND verdict = kind))
      FROM unnest(enum_range(NULL::"Verdict")) AS kind))
  FROM webhooks hook
  WHERE hook."organizationId" = NEW."organizationId" AND hook."archivedAt" IS NULL AND 'run.finished' = ANY (hook.events);
  RETURN NULL;
END $$;
CREATE TRIGGER announce_finished_run AFTER UPDATE OF status ON runs FOR EACH ROW
  WHEN (OLD.status IN ('QUEUED', 'RUNNING') AND NEW.status NOT IN ('QUEUED', 'RUNNING') AND NEW.purpose <> 'PLAYGROUND')
  EXECUTE FUNCTION announce_finished_run();

CREATE FUNCTION announce_severe_findings() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO webhook_deliveries ("organizationId", "webhookId", event, data)
  SELECT hook."organizationId", hook.id, 'finding.severe', jsonb_build_object(
    'id', added.id, 'severity', upper(added.severity::text), 'caseKey', added."caseKey", 'category', added.category,
    'variant', added.variant, 'fingerprint', added.fingerprint, 'ownerName', added."ownerName",
    'campaign', (SELECT jsonb_build_object('id', id, 'name', name) FROM artifacts WHERE id = added."campaignId"))
  FROM added JOIN webhooks hook USING ("organizationId")
  WHERE added.severity >= 'high' AND hook."archivedAt" IS NULL AND 'finding.severe' = ANY (hook.events);
  RETURN NULL;
END $$;
CREATE TRIGGER announce_severe_findings AFTER INSERT ON findings
  REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION announce_severe_findings();
