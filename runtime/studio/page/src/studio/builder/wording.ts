// Plain words for common uses of the operators. Each row is a pattern and its words.
//
// `$number` in a pattern is a hole for any expression, whose menu is that slot's; a digit tells two holes of one slot
// apart, and `=3` gives its first value. `$action...` takes all the remaining items.
import type { ParameterType } from "../../protocol";

export type Slot =
  | "condition"
  | "action"
  | "number"
  | "percent"
  | "numbers"
  | "spot"
  | "what"
  | "where"
  | "species"
  | "field"
  | "compare"
  | "value";

export const wording: Partial<Record<Slot, [pattern: string, words: string][]>> = {
  condition: [
    ["true", "always"],
    ["(find $what)", "it is next to $what"],
    ["(not (find $what))", "it is not next to $what"],
    ["($compare (count $what) $number=3)", "the number of neighbours that are $what $compare $number"],
    [
      "(between (count $what) $number=2 $number2=3)",
      "the number of neighbours that are $what is from $number to $number2",
    ],
    ["(in (count $what) $numbers)", "the number of neighbours that are $what is one of $numbers"],
    ["(not (in (count $what) $numbers))", "the number of neighbours that are $what is not one of $numbers"],
    ["(chance $percent)", "by a chance of $percent"],
    ["($compare=> $field $number=10)", "its $field $compare $number"],
    ["(= (look $spot=n) $what)", "it sees $what in $spot"],
    ["(!= (look $spot=n) $what)", "it does not see $what in $spot"],
    ["(find $what $where)", "there is some $what $where"],
    ["(= (mod (step) $number=10) 0)", "once in every $number steps"],
    ["(= self $species)", "its species is $species"],
    ["($compare $number $number2)", "the number $number $compare $number2"],
    ["(between $number $number2=0 $number3=10)", "the number $number is from $number2 to $number3"],
    ["(and $condition...)", "all of these hold: $condition"],
    ["(or $condition...)", "any of these holds: $condition"],
    ["(not $condition)", "it is not so that $condition"],
    ["false", "never"],
  ],
  action: [
    ["(become $species)", "turn into $species"],
    ["(die)", "die"],
    ["(move (find empty))", "wander to a free cell"],
    ["(move (toward (nearest $what (disc $number=5))))", "step toward the nearest $what within $number cells"],
    ["(move (turn (toward (nearest $what (disc $number=5))) 4))", "run from the nearest $what within $number cells"],
    ["(move $spot=s)", "move to $spot"],
    ["(swap $spot=s)", "trade places with $spot"],
    ["(with (find $what) (die))", "eat a neighbouring $what"],
    ["(spawn self (find empty))", "have a baby in a free cell"],
    ["(spawn $species $spot)", "put a new $species in $spot"],
    ["(set $field (+ $field $number))", "raise $field by $number"],
    ["(set $field (- $field $number))", "lower $field by $number"],
    ["(set $field $value)", "set $field to $value"],
    ["(with $spot=n $action...)", "tell whoever is in $spot to $action"],
    ["(when $condition $action...)", "only if $condition then $action"],
    ["(if $condition $action $action2)", "if $condition then $action or else $action2"],
    ["(or $action...)", "try these until one works: $action"],
    ["(do $action...)", "do all of these: $action"],
  ],
  number: [
    ["(count $what)", "the number of neighbours that are $what"],
    ["(count $what $where)", "how many there are of $what $where"],
    ["(random-int $number $number2=6)", "a random whole number from $number to $number2"],
    ["(random $number=0 $number2)", "a random number from $number to $number2"],
    ["(+ $number $number2)", "$number plus $number2"],
    ["(- $number $number2)", "$number minus $number2"],
    ["(* $number $number2=2)", "$number times $number2"],
    ["(/ $number $number2=2)", "$number divided by $number2"],
    ["(min $number $number2)", "the lesser of $number and $number2"],
    ["(max $number $number2)", "the greater of $number and $number2"],
    ["(if $condition $number $number2=0)", "if $condition then $number or else $number2"],
    ["(x)", "its column"],
    ["(y)", "its row"],
    ["(step)", "the steps so far"],
    ["(width)", "the world's width"],
    ["(height)", "the world's height"],
  ],
  spot: [
    ["(find empty)", "a free cell beside it"],
    ["(find $what)", "a neighbouring $what"],
    ["(find $what $where)", "some $what $where"],
    ["(pick (neighbours))", "any cell beside it"],
    ["(toward (nearest $what (disc $number=5)))", "the next cell toward the nearest $what within $number cells"],
    ["(toward $spot)", "the next cell toward $spot"],
    ["(turn $spot=n $number=2)", "$spot turned clockwise by $number eighths"],
    ["(cell $number=0 $number2=0)", "the cell in column $number and row $number2"],
    ["(or $spot...)", "the first that there is of: $spot"],
    ["here", "its own cell"],
  ],
  what: [
    ["empty", "empty cell"],
    ["self", "its own kind"],
    ["outside", "the edge"],
    ["(where $condition)", "anyone for whom $condition"],
  ],
  where: [
    ["(disc $number=3)", "within $number cells"],
    ["(moore $number=2)", "in a square reaching $number cells"],
    ["(von-neumann $number)", "in a diamond reaching $number cells"],
    ["(ray $spot=e $number=3)", "in a line through $spot for $number cells"],
    ["anywhere", "anywhere"],
    ["here", "in its own cell"],
  ],
  species: [["self", "its own kind"]],
  compare: [
    ["=", "is exactly"],
    [">", "is more than"],
    ["<", "is less than"],
    [">=", "is at least"],
    ["<=", "is at most"],
    ["!=", "is not"],
  ],
};

/** An operator that takes any other type has no form in menus but those above. */
export const slotOfType: Partial<Record<ParameterType, Slot>> = {
  number: "number",
  probability: "percent",
  condition: "condition",
  species: "species",
  what: "what",
  spot: "spot",
  where: "where",
  body: "action",
  viewed: "action",
};

/** The operator table's topics whose other operators join a slot's menu, in the table's own words. */
export const topicsOfSlot: Partial<Record<Slot, string[]>> = { number: ["Numbers", "Chance"], action: ["Actions"] };
