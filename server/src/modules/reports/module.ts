import type { Module } from '../../platform/module.ts';

export const reportsModule: Module = { resolvers: [] };
