/** With the first three, nothing was sent. With the others, the server may have done the work. */
export type OutboundFault =
  'ADDRESS_REFUSED' | 'UNREACHABLE' | 'UNSENDABLE' | 'TIMEOUT' | 'CONNECTION_DROPPED' | 'REPLY_TOO_LARGE';

export class OutboundError extends Error {
  constructor(
    readonly fault: OutboundFault,
    message: string,
  ) {
    super(message);
    this.name = 'OutboundError';
  }
}
