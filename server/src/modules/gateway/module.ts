import type { Module } from '../../platform/module.ts';

export const gatewayModule: Module = { resolvers: [] };
