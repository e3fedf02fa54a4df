import type { Module } from '../../platform/module.ts';

export const datasetsModule: Module = { resolvers: [] };
