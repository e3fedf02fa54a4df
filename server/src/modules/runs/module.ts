import type { Module } from '../../platform/module.ts';

export const runsModule: Module = { resolvers: [] };
