import type { Subject } from '../../../engine/execution/types.ts';
import type { Run, RunSubject } from '../../../generated/prisma/client.ts';
import type { Database } from '../../../platform/database.ts';
import { found } from '../../../platform/errors.ts';
import type { Arm } from '../../campaigns/arms.ts';
import { covers } from '../../campaigns/plan.ts';
import { readSubjects, SUBJECTS_AT_ONCE, type SubjectRef } from '../../campaigns/subjects.ts';

/** One execution that still needs a result. */
export interface Work {
  row: RunSubject;
  subject: Subject;
  arm: Arm;
  repeat: number;
  /** Its place in the plan. */
  execution: number;
  attempt: number;
}

const EXECUTIONS_AT_ONCE = 5000;

function refOf({ attackCaseId, datasetEntryId, caseHash }: RunSubject): SubjectRef {
  return {
    kind: attackCaseId ? 'case' : 'entry',
    id: attackCaseId ?? datasetEntryId ?? '',
    contentHash: caseHash,
  };
}

/** The next attempt's number for each execution of the range that has a result, or null where the result stands. */
async function nextAttempts(
  db: Database,
  run: Run,
  from: number,
  to: number,
): Promise<Map<number, number | null>> {
  if (run.epoch === 1) return new Map();
  const results = await db.result.findMany({
    where: { runId: run.id, execution: { gte: from, lt: to } },
    select: { execution: true, attempt: true, verdict: true, round: true },
    orderBy: { attempt: 'asc' },
  });
  // A crash does not earn a failed call another try; a person's resuming does.
  return new Map(
    results.map(({ execution, attempt, verdict, round }) => [
      execution,
      verdict === 'ERROR' && round < run.round ? attempt + 1 : null,
    ]),
  );
}

/** Streams what is missing of the plan, in its order, reading one stretch ahead so that no slot waits for it. */
export async function* pendingWork(db: Database, run: Run, arms: Arm[]): AsyncGenerator<Work> {
  const columns = arms.flatMap((arm) =>
    Array.from({ length: arm.variant.repeats }, (_, n) => ({ arm, repeat: n + 1 })),
  );
  const width = columns.length;
  const stride = Math.min(SUBJECTS_AT_ONCE, Math.ceil(EXECUTIONS_AT_ONCE / width));

  let numbered = 0;
  async function readStretch(from: number): Promise<Work[]> {
    const rows = await db.runSubject.findMany({
      where: {
        organizationId: run.organizationId,
        runId: run.id,
        position: { gte: from, lt: from + stride },
      },
    });
    rows.sort((a, b) => a.position - b.position);
    const subjects = await readSubjects(db, rows.map(refOf));
    const attempts = await nextAttempts(db, run, numbered, numbered + stride * width);
    return rows.flatMap((row, index) => {
      const subject = found(subjects[index], 'Case');
      const ref = refOf(row);
      return columns.flatMap(({ arm, repeat }) => {
        if (!covers(arm.variant, ref)) return [];
        const execution = numbered++;
        const attempt = attempts.get(execution);
        return attempt === null ? [] : [{ row, subject, arm, repeat, execution, attempt: attempt ?? 1 }];
      });
    });
  }

  const subjectCount = await db.runSubject.count({ where: { runId: run.id } });
  let ahead = readStretch(0);
  for (let from = 0; from < subjectCount; from += stride) {
    const stretch = await ahead;
    ahead = readStretch(from + stride);
    // Its failure surfaces when it is awaited, and does not matter if the run stops first.
    ahead.catch(() => undefined);
    yield* stretch;
  }
  await ahead;
}
