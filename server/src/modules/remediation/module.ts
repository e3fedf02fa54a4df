import type { Module } from '../../platform/module.ts';
import { TransitionResolver } from './transition.resolver.ts';

export const remediationModule: Module = { resolvers: [TransitionResolver] };
