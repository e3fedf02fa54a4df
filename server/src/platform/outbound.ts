export interface Outbound {
  close(): Promise<void>;
}

export interface OutboundOptions {
  /** Whether loopback and private addresses may be called. */
  allowPrivate: boolean;
  /** Addresses and CIDR ranges that may be called in any case. Link-local ones never may. */
  allowList: string[];
}

export function createOutbound(_options: OutboundOptions): Outbound {
  return { close: () => Promise.resolve() };
}
