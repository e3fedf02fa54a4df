import type { Module } from '../../platform/module.ts';

export const remediationModule: Module = { resolvers: [] };
