import type { Module } from '../../platform/module.ts';
import { FindingResolver } from './findings.resolver.ts';
import { ScorerRecordResolver } from './scorer-record.ts';

export const findingsModule: Module = { resolvers: [FindingResolver, ScorerRecordResolver] };
