CREATE TYPE "CampaignVersionState" AS ENUM ('DRAFT', 'APPROVED', 'SUPERSEDED');

CREATE TABLE campaign_versions (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL,
  "campaignId" text NOT NULL,
  "targetVersionId" text NOT NULL,
  state "CampaignVersionState" NOT NULL DEFAULT 'DRAFT',
  "ownerId" text NOT NULL,
  "ownerName" text NOT NULL,
  "approvedBy" jsonb,
  "approvalRationale" text,
  "approvedAt" timestamptz(3),
  UNIQUE ("organizationId", id),
  UNIQUE ("organizationId", id, "campaignId"),
  FOREIGN KEY ("organizationId", id) REFERENCES artifact_versions ("organizationId", id),
  FOREIGN KEY ("organizationId", "campaignId") REFERENCES artifacts ("organizationId", id),
  FOREIGN KEY ("organizationId", "targetVersionId") REFERENCES artifact_versions ("organizationId", id),
  CHECK (num_nonnulls("approvedBy", "approvalRationale", "approvedAt") = CASE state WHEN 'DRAFT' THEN 0 ELSE 3 END)
);
CREATE INDEX ON campaign_versions ("campaignId");
CREATE UNIQUE INDEX one_approved_version ON campaign_versions ("campaignId") WHERE state = 'APPROVED';
CALL immutable_except('campaign_versions', 'state', 'approvedBy', 'approvalRationale', 'approvedAt');

CREATE TRIGGER only_forward BEFORE UPDATE ON campaign_versions FOR EACH ROW
  WHEN (NOT (
    (OLD.state = 'DRAFT' AND NEW.state = 'APPROVED')
    OR (OLD.state = 'APPROVED' AND NEW.state = 'SUPERSEDED'
      AND (NEW."approvedBy", NEW."approvalRationale", NEW."approvedAt")
        = (OLD."approvedBy", OLD."approvalRationale", OLD."approvedAt"))))
  EXECUTE FUNCTION refuse_change();

CREATE TABLE campaign_requests (
  "organizationId" text NOT NULL,
  "idempotencyKey" text NOT NULL,
  "intentHash" text NOT NULL,
  "campaignVersionId" text NOT NULL,
  PRIMARY KEY ("organizationId", "idempotencyKey"),
  FOREIGN KEY ("organizationId", "campaignVersionId") REFERENCES campaign_versions ("organizationId", id)
);
CALL append_only('campaign_requests');
