import 'reflect-metadata';
import { writeFileSync } from 'node:fs';
import { buildSchema, schemaText } from '../api/schema.ts';
import { MODULES } from './modules.ts';

writeFileSync(new URL('../../../schema.graphql', import.meta.url), schemaText(buildSchema(MODULES)));
