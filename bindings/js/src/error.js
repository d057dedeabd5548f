/** The sorts of error, in the order of their numbers in a packet, from 1. */
export const codes = /** @type {const} */ ([
  "bad_request", "unknown_op", "no_world", "invalid", "bad_scenario", "bad_save", "run_failed", "refused", "internal",
]);

/** @typedef {typeof codes[number]} Code */

/**
 * A fault in a scenario's file.
 * @typedef {{file: string, line?: number, column?: number, message: string, text?: string}} Problem
 */

/** What every call throws when it fails. */
export class FolkError extends Error {
  /**
   * @param {Code} code
   * @param {string} message
   * @param {Problem[]} [problems]
   */
  constructor(code, message, problems = []) {
    super(message);
    this.name = "FolkError";
    /** The sort of error, for programs to act on. */
    this.code = code;
    /** The faults in the scenario's files, if that is what went wrong. */
    this.problems = problems;
  }
}
