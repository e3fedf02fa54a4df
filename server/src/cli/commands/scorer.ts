import type { Command } from 'commander';

export function registerScorer(_program: Command): void {}
