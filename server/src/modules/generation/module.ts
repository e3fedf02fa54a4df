import type { Module } from '../../platform/module.ts';

export const generationModule: Module = { resolvers: [] };
