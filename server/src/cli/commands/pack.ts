import type { Command } from 'commander';

export function registerPack(_program: Command): void {}
