import type { Command } from 'commander';
import type { Connect } from '../connection.ts';

export function registerScan(_program: Command, _services: { connect: Connect }): void {}
