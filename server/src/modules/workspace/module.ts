import type { Module } from '../../platform/module.ts';

export const workspaceModule: Module = { resolvers: [] };
