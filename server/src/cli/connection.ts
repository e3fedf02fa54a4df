/** A running Redoubt, and a key to it. */
export interface Connection {
  /** The server's origin, without `/graphql`. */
  url: string;
  apiKey: string;
  /**
   * An instance started for this command takes no job before this is called. It could otherwise finish the run that a
   * crash left before the command looks for it, and the plan would be paid for twice.
   */
  startWork?: () => void;
  /** Stops the instance, if it was started for this command. */
  close(): Promise<void>;
}

/** Reaches `REDOUBT_URL` if set, else the instance serving the data folder, else starts one for the duration. */
export type Connect = (options: { dataDir?: string }) => Promise<Connection>;
