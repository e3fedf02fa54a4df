import type { Module } from '../../platform/module.ts';
import { ViewerResolver } from './viewer.resolver.ts';

export const accessModule: Module = { resolvers: [ViewerResolver] };
