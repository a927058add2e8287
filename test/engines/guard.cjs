// ECMAScript leaves the last bits of these to each engine. They may happen to agree today, so a call is a failure in
// itself, unless it is for sampling an SVG path, which is outside the promise.
const INEXACT = /^(a?(sin|cos|tan)h?|atan2|exp|expm1|log\w*|cbrt|hypot|random)$/;

Error.stackTraceLimit = Infinity;
for (const name of Object.getOwnPropertyNames(Math).filter((each) => INEXACT.test(each))) {
  const original = Math[name];
  Math[name] = (...values) => {
    const error = new Error(`Math.${name} differs between engines`);
    if (!error.stack.includes("outlinesFromPath")) throw error;
    return original(...values);
  };
}
