import { Size, Status } from "./abi.js";
import { badArgument } from "./errors.js";
import { type FieldOptions, limitAndFlags } from "./fields.js";
import { withFrame } from "./frame.js";
import { Grid } from "./grid.js";
import { Handle } from "./handle.js";
import { Query } from "./query.js";
import { Steps } from "./results.js";
import { type GoalList, type PointList, goalRecords, pointRecords } from "./values.js";

/** A flow field that is mended after a change, rather than found again. */
export class Flow extends Handle {
  constructor() {
    const address = withFrame((frame) => frame.result((flow) => frame.run("lg_flow_new", flow)));
    super("flow", address, "lg_flow_free");
  }

  /** Brings the flow up to date. False if the effort ran out: it answers as before, and the next call carries on. */
  update(grid: Grid, goals: GoalList, options: Omit<FieldOptions, "resume"> = {}): boolean {
    if (!(grid instanceof Grid)) throw badArgument("a flow needs a Grid");
    return new Query(grid, options, ["search", "maxCost", "outward"]).use((query) => {
      const ends = query.records(goalRecords(goals));
      const status = query.attempt("lg_flow_update", this.address, ...query.on, ...ends, ...limitAndFlags(options));
      return status !== Status.GAVE_UP && query.check(status) === Status.OK;
    });
  }

  /** For each square, where to go next and the cost still to pay. With no way: the square itself and Infinity. */
  next(squares: PointList): Steps {
    return withFrame((frame) => {
      const [points, count] = frame.records(pointRecords(squares, "the squares"));
      const steps = frame.allocate(count * Size.STEP);
      frame.run("lg_flow_next", this.address, points, count, steps);
      return new Steps(frame.peek(steps, count * Size.STEP));
    });
  }
}
