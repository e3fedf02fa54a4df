CREATE TYPE "Role" AS ENUM ('viewer', 'member', 'admin', 'owner');

CREATE TABLE organizations (
  id text PRIMARY KEY,
  name text NOT NULL,
  "requireSeparateApprover" boolean NOT NULL DEFAULT false,
  "monthlyCeilingUsd" numeric(24, 12) CHECK ("monthlyCeilingUsd" >= 0),
  "createdAt" timestamptz(3) NOT NULL DEFAULT now()
);
CALL keep_rows('organizations');

CREATE TABLE users (
  id text PRIMARY KEY,
  name text NOT NULL,
  email text NOT NULL UNIQUE,
  "emailVerified" boolean NOT NULL DEFAULT false,
  image text,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  "updatedAt" timestamptz(3) NOT NULL DEFAULT now()
);

CREATE TABLE sessions (
  id text PRIMARY KEY,
  "userId" text NOT NULL REFERENCES users (id),
  token text NOT NULL UNIQUE,
  "activeOrganizationId" text REFERENCES organizations (id),
  "ipAddress" text,
  "userAgent" text,
  "expiresAt" timestamptz(3) NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  "updatedAt" timestamptz(3) NOT NULL DEFAULT now()
);
CREATE INDEX ON sessions ("userId");

CREATE TABLE accounts (
  id text PRIMARY KEY,
  "userId" text NOT NULL REFERENCES users (id),
  "accountId" text NOT NULL,
  "providerId" text NOT NULL,
  password text,
  "accessToken" text,
  "refreshToken" text,
  "idToken" text,
  scope text,
  "accessTokenExpiresAt" timestamptz(3),
  "refreshTokenExpiresAt" timestamptz(3),
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  "updatedAt" timestamptz(3) NOT NULL DEFAULT now(),
  UNIQUE ("providerId", "accountId")
);
CREATE INDEX ON accounts ("userId");

CREATE TABLE verifications (
  id text PRIMARY KEY,
  identifier text NOT NULL,
  value text NOT NULL,
  "expiresAt" timestamptz(3) NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  "updatedAt" timestamptz(3) NOT NULL DEFAULT now()
);
CREATE INDEX ON verifications (identifier);

CREATE TABLE sign_in_attempts (
  key text PRIMARY KEY,
  count integer NOT NULL,
  "resetAt" timestamptz(3) NOT NULL
);

CREATE TABLE members (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL REFERENCES organizations (id),
  "userId" text NOT NULL REFERENCES users (id),
  role "Role" NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  UNIQUE ("organizationId", "userId")
);
CREATE INDEX ON members ("userId");

CREATE TABLE invitations (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL REFERENCES organizations (id),
  email text NOT NULL,
  role "Role" NOT NULL,
  "tokenHash" text NOT NULL UNIQUE,
  "createdBy" jsonb NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  "expiresAt" timestamptz(3) NOT NULL,
  "acceptedAt" timestamptz(3),
  "revokedAt" timestamptz(3)
);
CREATE INDEX ON invitations ("organizationId", id);
CALL immutable_except('invitations', 'acceptedAt', 'revokedAt');

CREATE TABLE api_keys (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL REFERENCES organizations (id),
  "userId" text NOT NULL REFERENCES users (id),
  name text NOT NULL,
  prefix text NOT NULL,
  "secretHash" text NOT NULL UNIQUE,
  scopes text[] NOT NULL,
  "createdBy" jsonb NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now(),
  "expiresAt" timestamptz(3),
  "lastUsedAt" timestamptz(3),
  "revokedAt" timestamptz(3)
);
CREATE INDEX ON api_keys ("organizationId", id);
CALL immutable_except('api_keys', 'lastUsedAt', 'revokedAt');

CREATE TABLE audit_records (
  id text PRIMARY KEY,
  "organizationId" text NOT NULL REFERENCES organizations (id),
  action text NOT NULL,
  "subjectId" text NOT NULL,
  "subjectName" text NOT NULL,
  detail jsonb NOT NULL,
  actor jsonb NOT NULL,
  "createdAt" timestamptz(3) NOT NULL DEFAULT now()
);
CREATE INDEX ON audit_records ("organizationId", id);
CREATE INDEX ON audit_records ("organizationId", "subjectId");
CALL append_only('audit_records');
