import 'reflect-metadata';
import { writeFileSync } from 'node:fs';
import { buildSchema, schemaText } from '../api/schema.ts';
import { jsonSchemas } from '../cli/scan/json-schemas.ts';
import { packagePath } from '../platform/package.ts';
import { MODULES } from './modules.ts';

writeFileSync(packagePath('schema.graphql'), schemaText(buildSchema(MODULES)));
for (const [name, text] of Object.entries(jsonSchemas())) writeFileSync(packagePath(`schemas/${name}`), text);
