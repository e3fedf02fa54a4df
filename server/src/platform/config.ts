import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import { parse } from './parse.ts';

export interface Config {
  /** The origin that people's browsers use, for links. */
  publicUrl: string;
  host: string;
  port: number;
  dataDir: string;
  /** Without it, Redoubt runs a private cluster in the data folder. */
  databaseUrl?: string;
  migrationDatabaseUrl?: string;
  redisUrl?: string;
  secretKey?: string;
  logLevel: string;
  /** Whether only this machine can reach the server, directly or through a proxy. */
  isLocal: boolean;
  outboundAllowList: string[];
  /** How many reverse proxies stand in front, and so how much of `X-Forwarded-For` to believe. */
  trustedProxies: number;
  /** How many jobs of one kind a worker does at once. */
  jobConcurrency: number;
}

export type Environment = Record<string, string | undefined>;

function url(protocol: RegExp, example: string): z.ZodOptional<z.ZodURL> {
  return z.url({ protocol, error: `must be a URL such as ${example}` }).optional();
}

function whole(min: number, max: number): z.ZodType<number> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error });
}

// Not `z.url`: libpq's form for a socket, postgresql://user@/name?host=/run/postgresql, has no host.
const postgresUrl = z
  .string()
  .regex(/^postgres(ql)?:\/\//, 'must be a URL such as postgresql://user:password@host:5432/redoubt')
  .optional();

const addressList = z
  .string()
  .transform((list) => list.split(/[\s,]+/).filter(Boolean))
  .refine(
    (list) => list.every((entry) => ipaddr.isValid(entry) || ipaddr.isValidCIDR(entry)),
    'must list IP addresses or CIDR ranges, such as 10.0.0.0/8,192.168.1.7',
  );

const environmentSchema = z
  .object({
    REDOUBT_HOST: z.string().default('127.0.0.1'),
    REDOUBT_PORT: whole(0, 65_535).default(4000),
    REDOUBT_PUBLIC_URL: url(/^https?$/, 'https://redoubt.example.com'),
    REDOUBT_DATA_DIR: z.string().optional(),
    REDOUBT_SECRET_KEY: z
      .string()
      .min(32, 'must be at least 32 characters. Make one with: openssl rand -hex 32')
      .optional(),
    REDOUBT_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
    REDOUBT_OUTBOUND_ALLOW: addressList.default([]),
    REDOUBT_TRUSTED_PROXIES: whole(0, 10).default(0),
    REDOUBT_JOB_CONCURRENCY: whole(1, 1000).default(32),
    DATABASE_URL: postgresUrl,
    MIGRATION_DATABASE_URL: postgresUrl,
    REDIS_URL: url(/^rediss?$/, 'redis://host:6379'),
    XDG_DATA_HOME: z.string().default(() => join(homedir(), '.local', 'share')),
  })
  .refine((env) => env.DATABASE_URL !== undefined || env.MIGRATION_DATABASE_URL === undefined, {
    path: ['DATABASE_URL'],
    error: "must name the server's own role when MIGRATION_DATABASE_URL is set",
  });

export function isLoopback(host: string): boolean {
  const name = host.replace(/^\[|\]$/g, '');
  return name === 'localhost' || (ipaddr.isValid(name) && ipaddr.process(name).range() === 'loopback');
}

/** The URL by which this machine reaches a server listening there. */
export function localUrl(host: string, port: number): string {
  const address = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  return `http://${address.includes(':') ? `[${address}]` : address}:${port}`;
}

/** Reads the settings. Flags win over the environment, where an empty variable counts as unset. */
export function loadConfig(
  environment: Environment,
  flags: { host?: string; port?: number; dataDir?: string } = {},
): Config {
  const env = parse(
    environmentSchema,
    Object.fromEntries(Object.entries(environment).filter(([, value]) => value)),
  );
  const host = flags.host ?? env.REDOUBT_HOST;
  const port = flags.port ?? env.REDOUBT_PORT;
  const publicUrl = new URL(env.REDOUBT_PUBLIC_URL ?? localUrl(host, port));
  return {
    publicUrl: publicUrl.origin,
    host,
    port,
    dataDir: resolve(flags.dataDir ?? env.REDOUBT_DATA_DIR ?? join(env.XDG_DATA_HOME, 'redoubt')),
    databaseUrl: env.DATABASE_URL,
    migrationDatabaseUrl: env.MIGRATION_DATABASE_URL,
    redisUrl: env.REDIS_URL,
    secretKey: env.REDOUBT_SECRET_KEY,
    logLevel: env.REDOUBT_LOG_LEVEL,
    isLocal: isLoopback(host) && isLoopback(publicUrl.hostname),
    outboundAllowList: env.REDOUBT_OUTBOUND_ALLOW,
    trustedProxies: env.REDOUBT_TRUSTED_PROXIES,
    jobConcurrency: env.REDOUBT_JOB_CONCURRENCY,
  };
}
