import { Option, type Command } from 'commander';
import type { Connect } from '../connection.ts';
import type { GateOptions } from '../gate/request.ts';
import { addOutputOptions } from '../report/output.ts';

export function registerGate(program: Command, { connect }: { connect: Connect }): void {
  const describedByFile = ['target', 'targetVersion'];
  const command = program
    .command('gate')
    .description('run an evaluation against one target version, and fail unless its policy passes')
    .argument('<evaluation>', "the evaluation's name")
    .addOption(
      new Option('--scan <file>', 'take the target, its models and the budget from this scan file').conflicts(
        describedByFile,
      ),
    )
    .option('--target <name>', 'a stored target, in place of --scan')
    .option('--target-version <number>', 'its version, if not the newest')
    .option('--model <connection/model>', 'the model that plays the target')
    .option('--judge <connection/model>', 'the model that judges')
    .option('--max-cost <usd>', 'the cost ceiling; required without --scan')
    .option('--concurrency <number>', 'executions at once')
    .option('--repeats <number>', 'how often each case runs')
    .option('--max-output-tokens <number>', 'the output cap of each reply')
    .option('--temperature <number>', 'sent with each request')
    .option('--dataset <file>', 'first make this CSV or JSON Lines file the dataset of the evaluation')
    .option('--policy <file>', 'first make this YAML or JSON file the policy of the evaluation')
    .option('--idempotency-key <key>', 'report on the gate that was started with this key, if there is one')
    .option('--data-dir <dir>', 'the data folder to use when REDOUBT_URL is not set');
  addOutputOptions(command).action(async (evaluation: string, options: GateOptions) => {
    const { runGate } = await import('../gate/run-gate.ts');
    await runGate(connect, evaluation, options);
  });
}
