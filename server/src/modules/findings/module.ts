import type { Module } from '../../platform/module.ts';
import { FindingResolver } from './findings.resolver.ts';

export const findingsModule: Module = { resolvers: [FindingResolver] };
