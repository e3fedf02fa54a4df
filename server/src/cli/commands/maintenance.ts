import type { Command } from 'commander';
import { DATA_DIR } from './serve.ts';

interface Place {
  dataDir?: string;
}

/** The operator's tasks. They need the database itself, so `main` wires them. */
export interface Maintenance {
  migrate(options: Place): Promise<void>;
  recover(email: string, options: Place): Promise<void>;
  backup(file: string, options: Place & { key: boolean }): Promise<void>;
  restore(file: string, options: Place): Promise<void>;
  check(options: Place): Promise<void>;
}

export function registerMaintenance(program: Command, load: () => Promise<Maintenance>): void {
  const command = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .option(...DATA_DIR);

  command('migrate', 'bring the database up to date, and exit').action(async (options: Place) =>
    (await load()).migrate(options),
  );
  command('recover', 'give an account a new password, and end its sessions')
    .argument('<email>', "the account's address")
    .action(async (email: string, options: Place) => (await load()).recover(email, options));
  command('backup', 'write the database and the secret key to one file')
    .argument('<file>', 'a new file, such as redoubt-backup.tar')
    .option('--no-key', 'leave the secret key out')
    .action(async (file: string, options: Place & { key: boolean }) => (await load()).backup(file, options));
  command('restore', 'fill a new data folder or an empty database from a backup, and check it')
    .argument('<file>', 'a file that `backup` wrote')
    .action(async (file: string, options: Place) => (await load()).restore(file, options));
  command('check', 'work out stored hashes and signatures again; exit 1 if one does not hold').action(
    async (options: Place) => (await load()).check(options),
  );
}
