% A ward's roster: who works which shift on each day. The data is in ward.dzn.
enum Nurse;
enum Shift = {Early, Late, Night, Off};
set of Shift: Duty = Early..Night;
int: days;
set of int: Day = 1..days;

array[Duty] of int: needed;             % nurses on that shift, every day
array[Nurse] of int: fewest_shifts;
array[Nurse] of int: most_shifts;
int: most_nights_in_a_row;
array[Nurse] of set of Day: wants_off;
array[Nurse, Duty] of int: dislike;     % what each such shift costs that nurse
int: cost_of_refusal;                   % what a shift on a day that was asked off costs

array[Nurse, Day] of var Shift: roster;

constraint :: "cover" forall(d in Day, s in Duty)(
  count(n in Nurse)(roster[n, d] = s) = needed[s]);

constraint :: "totals" forall(n in Nurse)(
  let { var int: shifts = count(d in Day)(roster[n, d] != Off) } in
  shifts >= fewest_shifts[n] /\ shifts <= most_shifts[n]);

constraint :: "runs of nights" forall(n in Nurse, first in 1..days - most_nights_in_a_row)(
  exists(d in first..first + most_nights_in_a_row)(roster[n, d] != Night));

constraint :: "rest after a night" forall(n in Nurse, d in 1..days - 1)(
  roster[n, d] = Night -> roster[n, d + 1] in {Night, Off});

constraint :: "no early after a late" forall(n in Nurse, d in 1..days - 1)(
  roster[n, d] = Late -> roster[n, d + 1] != Early);

var int: refusals = count(n in Nurse, d in wants_off[n])(roster[n, d] != Off);
var int: dislikes = sum(n in Nurse, d in Day, s in Duty)(dislike[n, s] * (roster[n, d] = s));

solve minimize cost_of_refusal * refusals + dislikes;

array[Shift] of string: letter = ["E", "L", "N", "."];
output [join(" ", [letter[fix(roster[n, d])] | d in Day]) ++ "  \(n)\n" | n in Nurse]
  ++ ["requests refused: \(refusals), dislikes: \(dislikes)\n"];
