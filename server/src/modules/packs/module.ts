import type { Module } from '../../platform/module.ts';

export const packsModule: Module = { resolvers: [] };
