export { afterFile, tempDir } from './cleanup.ts';
export { runCli, spawnCli, spawnServe } from './cli.ts';
export { createClient, type Client, type Failure } from './client.ts';
export { createDatabase, type TestDatabase } from './database.ts';
export { startInstance, type TestInstance } from './instance.ts';
export { PASSWORD, type TestMember, type TestOrganization } from './organization.ts';
export { waitFor } from './wait-for.ts';
export { startRedis } from './redis.ts';
