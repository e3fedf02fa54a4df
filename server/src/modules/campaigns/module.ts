import type { Module } from '../../platform/module.ts';

export const campaignsModule: Module = { resolvers: [] };
