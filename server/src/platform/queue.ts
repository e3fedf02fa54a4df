/** A job carries only the id of the row that describes the work. */
export type JobName = 'run' | 'generation' | 'after-run' | 'proof' | 'webhook';

export interface Queue {
  /** Call it after the row is committed. It never throws: a job that is lost is found again from its row. */
  enqueue(name: JobName, id: string): Promise<void>;
}
