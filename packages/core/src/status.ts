import { asUpsweepError, type UpsweepError } from "./errors.ts";

/** A reason not to trust an array's contents yet. */
export interface Doubt {
  readonly succeeded: boolean;
  readonly failed: boolean;
  /** Whether the contents are good at this point of the queue. */
  now(): Status;
}

/** Whether queued work went right, which may be known only later. A result inherits its inputs' statuses. */
export class Status implements Doubt {
  /** True once the work is known to be good. */
  succeeded = false;
  /** True once the work is known to be bad. */
  failed = false;
  /** Gives the failure, if any. Never rejects, so that a result nobody reads raises no unhandled rejection. */
  readonly outcome: Promise<UpsweepError | undefined>;

  constructor(work: Promise<unknown>) {
    this.outcome = work.then(
      () => void (this.succeeded = true),
      (error: unknown) => {
        this.failed = true;
        return asUpsweepError(error, "device-lost");
      },
    );
  }

  /** This status, which is the same at every point of the queue. */
  now(): Status {
    return this;
  }

  /** One status for several; none if there are none. */
  static join(statuses: readonly Status[]): Status | undefined {
    return statuses.length <= 1 ? statuses[0] : new Status(Status.check(statuses));
  }

  /** Rejects with the first failure. */
  static async check(statuses: readonly Status[]): Promise<void> {
    for (const error of await Promise.all(statuses.map((status) => status.outcome))) {
      if (error !== undefined) throw error;
    }
  }
}
