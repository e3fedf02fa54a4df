CREATE TABLE signing_keys (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL REFERENCES organizations (id),
  version integer NOT NULL CHECK (version > 0),
  "publicKey" text NOT NULL,
  "sealedPrivateKey" text,
  "createdBy" jsonb NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  "retiredAt" timestamptz(3),
  "withdrawnAt" timestamptz(3),
  UNIQUE ("organizationId", id),
  UNIQUE ("organizationId", version),
  CONSTRAINT only_the_current_key_can_sign CHECK (("retiredAt" IS NULL) = ("sealedPrivateKey" IS NOT NULL)),
  CHECK ("withdrawnAt" IS NULL OR "retiredAt" IS NOT NULL)
);
CREATE UNIQUE INDEX one_current_key ON signing_keys ("organizationId") WHERE "retiredAt" IS NULL;
CALL immutable_except('signing_keys', 'sealedPrivateKey', 'retiredAt', 'withdrawnAt');
CREATE TRIGGER only_forward BEFORE UPDATE ON signing_keys FOR EACH ROW
  WHEN (NEW."retiredAt" IS NULL OR NEW."retiredAt" <> OLD."retiredAt" OR OLD."withdrawnAt" IS NOT NULL)
  EXECUTE FUNCTION refuse_change();

CREATE TABLE reports (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL,
  "findingId" text NOT NULL,
  "signingKeyId" text NOT NULL,
  audience text NOT NULL,
  jws text NOT NULL,
  "shareTokenHash" text NOT NULL UNIQUE,
  "signedBy" jsonb NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  "expiresAt" timestamptz(3) CHECK ("expiresAt" > "createdAt"),
  UNIQUE ("organizationId", id),
  FOREIGN KEY ("organizationId", "findingId") REFERENCES findings ("organizationId", id),
  FOREIGN KEY ("organizationId", "signingKeyId") REFERENCES signing_keys ("organizationId", id)
);
CREATE INDEX ON reports ("findingId");
CALL append_only('reports');

CREATE FUNCTION check_new_report() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM FROM signing_keys WHERE id = NEW."signingKeyId" AND "retiredAt" IS NULL FOR SHARE;
  IF NOT FOUND THEN
    PERFORM refuse('A report is signed by the current key.');
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER check_new_report BEFORE INSERT ON reports FOR EACH ROW EXECUTE FUNCTION check_new_report();

CREATE TABLE report_revocations (
  "reportId" text PRIMARY KEY,
  "organizationId" text NOT NULL,
  rationale text NOT NULL,
  "revokedBy" jsonb NOT NULL,
  "revokedAt" timestamptz(3) NOT NULL DEFAULT now(),
  FOREIGN KEY ("organizationId", "reportId") REFERENCES reports ("organizationId", id)
);
CALL append_only('report_revocations');

-- Why a report cannot serve as proof now: 'REVOKED', 'EXPIRED', 'OLD_KEY' or 'MISSING'. Null if it can.
CREATE FUNCTION report_flaw(report_id text) RETURNS text LANGUAGE sql AS $$
  SELECT CASE
    WHEN report.id IS NULL THEN 'MISSING'
    WHEN EXISTS (SELECT FROM report_revocations WHERE "reportId" = report.id) THEN 'REVOKED'
    WHEN report."expiresAt" <= clock_timestamp() THEN 'EXPIRED'
    WHEN key."retiredAt" IS NOT NULL THEN 'OLD_KEY'
  END
  FROM (SELECT) one
    LEFT JOIN reports report ON report.id = report_id
    LEFT JOIN signing_keys key ON key.id = report."signingKeyId"
$$;
