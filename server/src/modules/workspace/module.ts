import type { Module } from '../../platform/module.ts';
import { PracticeResolver } from './practice.resolver.ts';

export const workspaceModule: Module = { resolvers: [PracticeResolver] };
