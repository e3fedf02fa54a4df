import type { Module } from '../../platform/module.ts';

export const findingsModule: Module = { resolvers: [] };
