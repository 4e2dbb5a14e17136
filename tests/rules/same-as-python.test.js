// Holds the scripts' rules to what Python made of the same generated cases.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { atOneTable } from "../../static/games/sync/people.js";
import { reasonInWords } from "../../static/language/reasons.js";
import { apply } from "../../static/rules/apply.js";
import { repairs, withSeat, workOutPasses } from "../../static/rules/fantan.js";
import { PRESETS, withOptions } from "../../static/rules/presets.js";
import { dealersOf, sheetOf } from "../../static/rules/sheet.js";
import { newGame } from "../../static/rules/starting.js";
import { attempt, dealings, difference, Refused, same, withIds } from "../../static/rules/state.js";
import { cwd, python } from "../support/python.js";

const cases = JSON.parse(
  execFileSync(python, ["-m", "tests.support.cases"], { cwd, maxBuffer: 1e9 }),
);

/** As JSON has it, with no negative zero. */
const plain = (value) => JSON.parse(JSON.stringify(value));

function onPaper(game) {
  const sheet = sheetOf(game);
  const { rows, totals, places, finished } = sheet;
  return {
    rows: rows.map(({ id, dealer, players, points }) => [id, dealer, players, points]),
    totals,
    places,
    finished,
    dealers: dealersOf(sheet, 0),
  };
}

test("every command gives the same game and sheet, or the same refusal", () => {
  const seen = new Set();
  for (const { start, steps } of cases.games) {
    const { rules, seats, order, played_on } = start;
    let game = newGame(rules, seats, dealings(start)[order[0]].dealer, played_on);
    assert.deepEqual(game, start);
    for (const step of steps) {
      const { command } = step;
      const before = JSON.stringify(game);
      const after = attempt(() => apply(game, command));
      const got =
        after instanceof Refused
          ? { command, refused: after.message }
          : { command, patch: difference(game, after), sheet: onPaper(after) };
      assert.deepEqual(plain(got), step);
      assert.equal(JSON.stringify(game), before);
      if (step.refused) assert(reasonInWords(after), step.refused);
      seen.add(step.refused ?? command.kind);
      if (step.patch) game = after;
    }
  }
  const kinds =
    "enter clear mark_pass unmark_pass set_dealer rearrange join leave sit_out sit_in adjust take_back describe undo end give_up";
  const reasons =
    "round_changed table_changed changed_later would_clear turn_order wrong_total impossible too_few has_left finished too_many_points";
  assert.deepEqual(
    `${kinds} ${reasons}`.split(" ").filter((each) => !seen.has(each)),
    [],
  );
});

test("ids are exchanged in the same places", () => {
  for (const [values, ids, expected] of cases.ids) assert.deepEqual(withIds(values, ids), expected);
});

test("the same passes are worked out, and the same are impossible", () => {
  for (const [given, passes] of cases.passes) assert.deepEqual(workOutPasses(...given), passes);
  assert.equal(new Set(cases.passes.map(([, passes]) => passes === null)).size, 2);
});

test("refusals are worded alike", () => {
  for (const [reason, words] of Object.entries(cases.reasons)) {
    assert.equal(reasonInWords(new Refused(reason)), words);
  }
});

test("the presets and their options are the same", () => {
  const presets = Object.fromEntries(PRESETS.map((rules) => [rules.preset, rules]));
  assert.deepEqual(presets, cases.presets);
  for (const [key, options, rules] of cases.options)
    assert.deepEqual(withOptions(presets[key], options), rules);
});

test("real games of Fan Tan come back from any one player's passes", () => {
  for (const { passes, cards_left: left, starter } of cases.fantans) {
    for (const seat of passes.keys()) {
      const known = passes.map((count, at) => (at === seat ? count : null));
      assert.deepEqual(workOutPasses(left, starter, known), passes);
    }
  }
  assert.equal(new Set(cases.fantans.map(({ passes }) => passes.length)).size, 7);
});

test("a pass too many or too few is always among the repairs", () => {
  for (const { passes, cards_left: left, starter } of cases.fantans) {
    for (const seat of passes.keys()) {
      for (const step of [-1, 1]) {
        const miscounted = withSeat(passes, seat, passes[seat] + step);
        const offered = repairs(miscounted, starter, left.indexOf(0), left);
        assert(offered.some((repair) => same(repair.passes, passes)));
      }
    }
  }
});

test("the repairs are the single changes that fit", () => {
  const offered = (passes) =>
    repairs(passes, 0, 0, [0, 2, 3, 1]).map(({ kind, seat }) => `${kind} ${seat}`);
  assert.deepEqual(offered([2, 2, 4, 2]), ["pass_short 1"]);
  assert.deepEqual(offered([2, 3, 4, 3]), ["pass_too_many 3", "started 3"]);
  assert.deepEqual(offered([2, 9, 4, 2]), []);
});

test("players get the same badges and colours, and no two alike", () => {
  for (const { players, shown } of cases.tables) {
    const people = atOneTable(players);
    assert.deepEqual(
      people.map(({ badge, colour }) => [badge, colour]),
      shown,
    );
    for (const part of ["badge", "colour", "label"]) {
      assert.equal(new Set(people.map((each) => each[part])).size, players.length);
    }
  }
});

test("long names are shortened to what tells them apart", () => {
  const names = [
    "Anne Marie Bjørnstad",
    "Anne Marie Bjørnsen",
    "Bjørnstjerne Bjørnson",
    "Tante Berit",
  ];
  const players = names.map((name, colour) => ({ id: name, name, colour }));
  assert.deepEqual(
    atOneTable([
      ...players,
      { id: "x", name: "Bestemor Åse", short_name: "Mormor", colour: 0 },
    ]).map(({ label }) => label),
    ["Anne M…ørnstad", "Anne M…jørnsen", "Bjørnstjerne …", "Tante Berit", "Mormor"],
  );
});
