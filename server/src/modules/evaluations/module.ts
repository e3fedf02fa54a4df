import type { Module } from '../../platform/module.ts';

export const evaluationsModule: Module = { resolvers: [] };
