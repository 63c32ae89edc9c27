/** A text that is not what it should be, with the line of the fault. */
export class LineError extends Error {
  constructor(readonly line: number, message: string) {
    super(message);
  }
}
