import type { Module } from '../../platform/module.ts';

export const artifactsModule: Module = { resolvers: [] };
