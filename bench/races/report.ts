import { labelOf } from "../contenders/contender.js";
import { printTable } from "../harness/table.js";
import { RACES, type Race } from "./catalog.js";
import type { Outcome } from "./race.js";

const titleOf = ({ name, size }: Outcome) => `${name}, size ${size}`;

export function printRace(outcome: Outcome): void {
  const { name, rivals, matched, defaults } = outcome;
  const { rival, yardstick, goodEnough }: Race = RACES[name];
  const rows = [...rivals, matched, defaults].map(({ contender, ms, errors, ratio, isAccurate }) => [
    labelOf(contender),
    {
      "ms a frame": ms,
      ...Object.fromEntries(Object.keys(goodEnough).map((measure) => [measure, errors[measure]])),
      "as accurate": isAccurate,
      ratio,
    },
  ]);
  printTable(`${titleOf(outcome)}: against ${labelOf(rival)}`, Object.fromEntries(rows));
  for (const { contender, ms } of rivals.filter((each) => each.contender === yardstick))
    console.log(
      `${labelOf(matched.contender)}: ${(ms / matched.ms).toPrecision(2)} times as fast as ${labelOf(contender)}`,
    );
}

export function printSummary(outcomes: Outcome[]): void {
  const rows = outcomes.map((outcome) => {
    const { name, matched, defaults } = outcome;
    const { goal } = RACES[name];
    return [
      titleOf(outcome),
      {
        goal,
        "ratio at equal accuracy": matched.isAccurate ? matched.ratio : "never as accurate",
        "goal met": matched.isAccurate && matched.ratio >= goal,
        "ratio at defaults": defaults.ratio,
        "defaults as accurate": defaults.isAccurate,
      },
    ];
  });
  printTable("Summary: how many times as fast as the best rival", Object.fromEntries(rows));
}
