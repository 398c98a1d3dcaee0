// Python's exceptions, and the budget that keeps the tab responsive.

export class Raised {
  /** `kinds` names the exception's class and those above it. */
  constructor(kinds, args) {
    this.kinds = kinds;
    this.$args = args;
  }
}

/** Ends a step, whatever it would catch. */
export class Halt {}

export const BUDGET = 6e7;

export const machine = { fuel: BUDGET, trying: 0, wary: false, doubted: false, numpysTruths: 0 };

export const halt = () => {
  throw new Halt();
};

export const spend = (units) => {
  machine.fuel -= units;
  if (machine.fuel < 0) halt();
};

export const PARENTS = {
  ZeroDivisionError: "ArithmeticError",
  OverflowError: "ArithmeticError",
  IndexError: "LookupError",
  KeyError: "LookupError",
};

export const fail = (kind) => {
  throw new Raised([kind, PARENTS[kind], "Exception"], null);
};

export const exception = (...kinds) =>
  Object.assign((...args) => new Raised(kinds, args), { kinds });

export const raise = (error) => {
  throw error instanceof Raised ? error : error();
};

/** Whether a handler takes an error. What JavaScript itself throws has no sure counterpart. */
export const catches = (error, wanted) => {
  if (!(error instanceof Raised)) throw error;
  return !wanted || [wanted].flat().some(({ kinds }) => error.kinds.includes(kinds[0]));
};
