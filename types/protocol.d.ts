// Written by scripts/generate. Change the Python declarations, and not this file.
declare namespace Protocol {
  /** The answer to `hello`. */
  interface Welcome {
    type: "welcome";
    protocol: 1;
    version: string;
    table: string;
    catalogue: Catalogue;
    /** Those not ended. */
    encounters: string[];
    writer: boolean;
    /** The encounters, ended or not, in which a wound or a cure waits. */
    with_wounds: string[];
    /** What comes before the last dot in the ids of the table's encounters, ended or not. */
    worlds: string[];
  }
  interface Catalogue {
    /** Changes when the packs do. */
    book: string;
    presets: Record<string, PresetSpec>;
    procedures: Record<string, ProcedureSpec>;
    variants: Record<string, VariantSpec>;
    facts: Record<string, FactSpec>;
    conditions: Record<string, ConditionSpec>;
    commands: Record<string, CommandInfo>;
    declarations: ActionInfo[];
    /** The action of whoever declares nothing. */
    default_action: string;
    marks: Record<string, string>;
    /** For each kind of roll, the label of the box in which its faces are entered. */
    rolls: Record<string, string>;
    systems: Record<string, SystemInfo>;
    scales: Record<string, Scale>;
    /** Packs and maps that were left out, and why. */
    problems: string[];
  }
  /** A named set of variants. It starts from each variant's default, and not from another preset. */
  interface PresetSpec {
    /** Shown in Rule Variants. */
    label: string;
    /** Each variant that differs from its default. */
    variants: Record<string, number | boolean | string>;
    /** A line of explanation. */
    hint?: string;
  }
  /** A way to roll initiative. */
  interface ProcedureSpec {
    /** Shown in the settings. */
    label: string;
    /** Which total goes first. */
    first: "low" | "high";
    /** Such as `"2d6"`, totalling at most 100. Leave it out to order by modifiers alone. */
    dice?: string;
    /** Who has a die: each `player` and group; each player's `seat`, and the referee's; each `side`; `each` combatant; or `all` together. */
    dice_for?: "player" | "seat" | "side" | "each" | "all";
    /** Roll in the first round, and keep that order. Latecomers are fitted into it. */
    once?: boolean;
    /** The fact that breaks ties under ties = "quicker". */
    quicker?: string;
    /** Who is next. `sorted`: the best total. `seated`: the best total starts, and the rest follow by `seats`. `named`: whoever the last one names, or else the best total yet to act. `drawn`: whoever's token comes out of the `bag`. `alternating`: one of each side in turn, starting with the best total's side. */
    order?: "sorted" | "seated" | "named" | "drawn" | "alternating";
    /** What can be declared beyond `attack`, `cast` and `other`, such as `move` and `flee`. */
    actions?: string[];
    /** A declaration may list further actions under `also`. */
    several_actions?: boolean;
    /** Every combatant declares, and not only casters. */
    asks_everyone?: boolean;
    /** With `dice_for = "side"`: each side counts from its enemy's die. */
    opposing_die?: boolean;
    /** Those who share a die use the best modifiers among them. */
    best_of_group?: boolean;
    /** With `dice_for = "each"`: a sheet's fixed score, luck and limits count on the die. */
    sheet_die?: boolean;
    /** Dice that are rolled once a fight for a missing fact: `{ dexterity = "3d6" }`. */
    default_dice?: Record<string, string>;
    /** Totals within this of the best are ordered by a d6 each. */
    margin?: number;
    /** In a sorted order with `first = "low"`: a later count carries over into the next round. */
    last_count?: number;
    /** A test that must be passed for a turn. */
    turn_test?: TurnTest;
    /** In a sorted order: the parts of a side's round. */
    steps?: StepSpec[];
    /** With order = "seated": the fact that numbers the seats. */
    seats?: string;
    /** With `order = "drawn"`: the tokens. */
    bag?: BagSpec;
    /** The rounds in a ten-minute turn, for spells. */
    rounds_per_turn?: number;
  }
  /** A test at the roll for initiative. Whoever fails it loses their turn, or a place in the order. */
  interface TurnTest {
    test: string;
    /** A modifier to the count, in place of losing the turn. Minus is later. */
    on_failure?: number;
    /** Who takes it, and in which rounds. */
    when?: Record<string, (number | boolean | string)[] | {
      min?: number;
      max?: number;
    }> | (Record<string, (number | boolean | string)[] | {
      min?: number;
      max?: number;
    }>)[];
    /** As `when`, but it must not hold. */
    unless?: Record<string, (number | boolean | string)[] | {
      min?: number;
      max?: number;
    }> | (Record<string, (number | boolean | string)[] | {
      min?: number;
      max?: number;
    }>)[];
  }
  /** One part of a side's round. */
  interface StepSpec {
    /** Its id. Leave it out for a plain turn. */
    name?: string;
    /** What is shown. Without it, the name is. */
    label?: string;
    /** Who takes part. Without it, everyone does. */
    when?: Record<string, (number | boolean | string)[] | {
      min?: number;
      max?: number;
    }> | (Record<string, (number | boolean | string)[] | {
      min?: number;
      max?: number;
    }>)[];
    /** As `when`, but it must not hold. */
    unless?: Record<string, (number | boolean | string)[] | {
      min?: number;
      max?: number;
    }> | (Record<string, (number | boolean | string)[] | {
      min?: number;
      max?: number;
    }>)[];
    /** Every side finishes the earlier steps before any side takes this one. */
    after_all_sides?: boolean;
    /** The weapons that it takes. An attack that names none uses one of them. */
    weapons?: Record<string, (number | boolean | string)[] | {
      min?: number;
      max?: number;
    }> | (Record<string, (number | boolean | string)[] | {
      min?: number;
      max?: number;
    }>)[];
    /** Its weapons may not strike until the steps before it are over. */
    exclusive?: boolean;
  }
  /** The tokens that go into the bag. */
  interface BagSpec {
    /** A number, or the fact that gives it. */
    character?: number | string;
    /** A number, or the fact that gives it. */
    follower?: number | string;
    /** A number, or the fact that gives it. */
    enemy?: number | string;
    /** The tokens that end the round. */
    end?: number;
  }
  /** A setting that the referee toggles. It is on or off, unless it has choices. */
  interface VariantSpec {
    /** Shown in forms. */
    label: string;
    /** It follows from `choices`. */
    type: "boolean" | "choice";
    /** Each value, and its label. */
    choices?: Record<string, string>;
    /** A switch is off unless this is given. It is needed with `choices`. */
    default: number | boolean | string;
    /** The title of the pack that defines it. */
    pack: string;
    /** A line of explanation. */
    hint?: string;
    /** The rule that this is an option of. */
    under?: string;
    /** The initiative die that its numbers suit. Another die gets a warning. */
    written_for?: string;
    /** While it is on, everyone declares, and not only casters. Use it when `action` affects initiative. */
    asks_everyone?: boolean;
    /** It does nothing where the game's own sheets roll, and gets a warning there. */
    needs_rolls?: boolean;
  }
  /** What is known of a combatant. Choices that are given for an existing fact, such as `class`, are added to it. */
  interface FactSpec {
    /** Shown in forms. */
    label: string;
    /** Leave it out when there are choices. */
    type: "integer" | "boolean" | "choice" | "dice" | "set";
    /** Each value, and its label. */
    choices?: Record<string, string>;
    /** The value when nobody gave one. */
    default?: number | boolean | string;
    /** The least that an integer may be. */
    min?: number;
    /** The most that an integer may be. */
    max?: number;
    /** Other spellings, and the value that each means. */
    aliases?: Record<string, number | boolean | string>;
    /** A table to use when nobody gave the fact. */
    default_from?: Lookup;
    /** The declared actions whose form asks for this fact. */
    declared?: string[];
    /** When the roster asks for it. `{}` is always. */
    needed_when?: Record<string, (number | boolean | string)[] | {
      min?: number;
      max?: number;
    }> | (Record<string, (number | boolean | string)[] | {
      min?: number;
      max?: number;
    }>)[];
    /** The roster does not ask it of monsters. */
    characters_only?: boolean;
    /** Play changes it, so a correction is not remembered for later fights. */
    kept?: boolean;
    /** It describes the weapon, so bare hands do without it. */
    of_weapon?: boolean;
    /** Field names to propose when mapping a sheet. */
    also_called?: string[];
    /** The kind of number that it is, so that Sheet Fields can convert a field that holds another kind. */
    scale?: "score" | "bonus" | "ac" | "thac0";
  }
  /** A table, and the facts to look it up by. */
  interface Lookup {
    table: string;
    by: string[];
  }
  /** A state that a combatant can be in. Modifiers say what it adds to rolls, with `condition` or `target_condition`. */
  interface ConditionSpec {
    /** Its name. */
    label: string;
    /** The id of the Foundry status that shows it on a token, with its exact capitals. */
    status?: string;
    /** The bearer has no turn, and can do nothing. */
    helpless?: boolean;
    /** Any damage ends it. */
    ends_on_damage?: boolean;
    /** Its bearer is defeated when its time runs out, or at once if it is given with none. */
    fatal?: boolean;
    /** What the bearer may not do. */
    forbids?: ("attack" | "cast")[];
    /** The bearer may leave the fight on their turn. */
    may_retreat?: boolean;
    /** These replace the bearer's own while it lasts. */
    facts?: Record<string, number | boolean | string>;
    /** The bearer's blows carry these. */
    tags?: string[];
    /** How often the bearer makes their attacks in a round. */
    routines?: number;
    /** Declaring this action gives it for that round. */
    declared?: string;
    /** It is offered when one of these saves fails against a weapon. */
    after_failing?: string[];
    /** On the Action Table, forms list it only among other games' choices. */
    old_school?: boolean;
  }
  interface CommandInfo {
    label: string;
    subject: "combatant" | "combatants" | null;
    referee: boolean;
    query: boolean;
    /** It is one of a combatant's own buttons. */
    action: boolean;
    /** The variant that must be on. */
    rule: string | null;
    /** The kinds of roll whose faces the referee may enter. */
    dice: string[];
    fields: Field[];
    /** The query that gives the odds for its form. */
    odds?: string;
    /** Its button is folded away until it is wanted. */
    rare?: boolean;
    /** Its form opens for a whole group, or for those of it who have yet to act. */
    group?: "all" | "acting";
    /** It is refused where the game's own sheets roll attacks and checks. */
    judged?: boolean;
    /** It is refused where the game system leaves only the order to us. */
    beyond_order?: boolean;
    /** The name of a Font Awesome icon for its button. */
    icon?: string;
    /** A fact without which a combatant can never do it. */
    needs?: string;
    /** For those `dice` that only some variants roll. */
    dice_when?: Record<string, (Record<string, (number | boolean | string)[]>)[]>;
    /** What belongs to other games: `FIELD`, `FIELD.CHOICE` or `dice.KIND`. */
    folded?: string[];
    /** When its form folds those away. */
    folded_when?: (Record<string, (number | boolean | string)[]>)[];
  }
  /** One field of a command's form. */
  interface Field {
    name: string;
    label: string;
    type: string;
    /** Only the referee may give it. */
    referee: boolean;
    choices?: Record<string, string>;
    /** Sets of variants, of which one must hold. */
    when?: (Record<string, (number | boolean | string)[]>)[];
    /** The declared actions that it belongs to. */
    actions?: string[];
    /** The key of the odds that lists the combatants to choose from. */
    options_from?: string;
    /** It starts from this fact of the combatant, and is sent even when unticked. */
    fact?: string;
    /** A change to that other field clears this one. */
    cleared_by?: string;
    min?: number;
    max?: number;
    required?: boolean;
    /** It is folded away until it is wanted. */
    more?: boolean;
    /** One click on a choice also submits the form. */
    pick?: boolean;
    /** It is asked only of a combatant whose declaration has no value for it. */
    undeclared?: boolean;
    /** For those choices that suit only some variants. */
    choices_when?: Record<string, (Record<string, (number | boolean | string)[]>)[]>;
  }
  /** An action that can be declared. */
  interface ActionInfo {
    action: string;
    label: string;
    /** Sets of variants, of which one must hold. */
    when: (Record<string, (number | boolean | string)[]>)[];
  }
  /** Which fields of a game system's sheets to copy, and which to write. */
  interface SystemInfo {
    label: string;
    paths: string[];
    items: Record<string, string[]>;
    hit_points: {
      path: string;
      min?: number;
      /** The path of the maximum. */
      max?: string;
      /** The path of the strength that takes an effect's `overflow`. */
      overflow?: string;
    } | null;
    /** How a cast is written to a sheet: a count on the spell moves by a step, or its id leaves a list. */
    spend: {
      item_path?: string;
      step?: number;
      lists?: string[];
    } | null;
    ac_sum: number | null;
    ac_setting: string | null;
    /** The actor types that are nobody's own character. */
    monsters?: string[];
    /** The paths that are ticked on a retainer. */
    retainer?: string[];
    /** The game system's settings to copy into each sheet's `settings`. */
    settings?: string[];
    /** The preset that suits the system. It may not be in the book. */
    preset?: string;
    /** Further presets that suit it. */
    suited?: string[];
    /** Why no other preset is to be offered, if none is. */
    only_suited?: string;
    /** The only variants to offer, if not all. */
    variants?: string[];
    /** It keeps attacks, spells, wounds and conditions to itself. */
    order_only?: boolean;
    /** Its own status for some conditions. */
    statuses?: Record<string, string>;
    /** Changes when the map does. A `roster` then reads every sheet again. */
    version?: string;
  }
  /** A kind of number that a fact can be, and the other kind that a sheet's field may hold for it. */
  interface Scale {
    label: string;
    other: "score" | "modifier" | "ascending";
    other_label: string;
    /** A field whose usual value is in this range holds the other kind. */
    other_between: number[];
    /** A field whose usual value is greater holds neither. */
    most?: number;
  }
  /** The answer to your command, or a change that another connection made to the table. */
  interface Result {
    type: "result";
    id: string;
    encounter: string;
    command: string;
    user: string;
    /** This change's number among the encounter's accepted changes. */
    seq: number;
    /** The seq that the views show. It is above seq on a retry. */
    latest: number;
    /** For the referee alone. It holds every secret. */
    referee: RefereePart;
    /** For everyone. It leaves out hidden combatants, and everyone's facts and declarations. */
    public: PublicPart;
    /** For each player by id, to lay over `public`. */
    players: Record<string, PlayerPart>;
  }
  interface RefereePart {
    view: RefereeView;
    lines: Line[];
    effects: Effect[];
    odds?: Odds;
    review?: Record<string, Record<string, ReviewedFact>>;
  }
  interface RefereeView {
    phase: "setup" | "declare" | "act" | "ended";
    round: number;
    /** Changes with the phase and the turn. */
    moment: number;
    /** The dice wait for the referee. */
    held: boolean;
    /** Which total goes first. */
    first: "low" | "high";
    preset: string;
    variants: Record<string, number | boolean | string>;
    /** Still to declare. */
    waiting: string[];
    /** Still to roll their own die. */
    throwing: string[];
    /** Those who may act now. */
    active: string[];
    /** The name of the step in play, if any. Its label is in the catalogue's `procedures`. */
    step: string | null;
    /** The round's turns in order, as far as they are known. Someone may be in several, and named and drawn turns appear as they begin. Follow this, and not `order`, for who acts when. */
    turns: TurnView[];
    prompts: Prompt[];
    /** The game system keeps attacks, spells, wounds and conditions to itself. */
    order_only?: boolean;
    /** While declaring, the ids that share each die that roll would throw now. */
    dice: string[][];
    /** While declaring, the real dice that roll can take. */
    dice_boxes: DiceBox[];
    together: Together;
    /** What each one rolled, earliest first. Equal ranks are simultaneous. */
    order: InitiativeEntry[];
    /** Those of the active who have done nothing this round, and still can. */
    yet_to_act: string[];
    combatants: Record<string, RefereeCombatant>;
    offers: Offer[];
    /** What undo would take back. */
    undo: string | null;
    /** Not yet acknowledged. If one waits for an `answer`, acknowledge it if it was taken by hand, and otherwise apply it. */
    effects: Effect[];
    /** Cautions about the mix of rules. */
    warnings: string[];
    /** The rules that wait for next round. */
    chosen: {
      book: string;
      preset: string;
      variants: Record<string, number | boolean | string>;
    } | null;
    /** The id of the packs in force. */
    book: string;
    /** The latest wounds that the sheets have taken, which `amend` can change. */
    applied?: Effect[];
    /** Before the dice, the totals that `adopt` has given already. */
    kept?: Record<string, number>;
    /** Those whose turn has begun in this round, or whom play has passed by. */
    begun?: string[];
    /** Those of begun who have no step or delayed turn to come. */
    over?: string[];
  }
  interface TurnView {
    combatants: string[];
    /** The name of one of the procedure's steps. */
    step?: string;
    count?: number;
    current?: boolean;
    done?: boolean;
  }
  /** A question that waits for an answer. A player's own replaces the public one of the same id. */
  interface Prompt {
    id: string;
    text: string;
    answers: Answer[];
    /** Play waits for it. */
    urgent?: boolean;
    /** It is only a row of buttons, with the text as their label. */
    quiet?: boolean;
    /** The ids of those whom the text names. The prompt `waiting-attack` has an `attacker` and a `target`. */
    about?: Record<string, string>;
  }
  /** A button that answers a prompt. */
  interface Answer {
    label: string;
    /** The command to send, with `args`. */
    command: string;
    args: Record<string, unknown>;
    primary?: boolean;
    /** Given for a button that is a switch. */
    pressed?: boolean;
    /** An argument that the user must still give, in the command's form. */
    needs?: string;
    /** The command's form is worth offering beside the button. */
    options?: boolean;
  }
  /** The real dice that can be entered for those who share them. Their faces go under the first one's id. */
  interface DiceBox {
    combatants: string[];
    /** Each roll, with what it is for, in the order in which its faces are taken. */
    dice: string[];
  }
  /** The sets of two or more who do a command of each `group` together, and those who declare together. */
  interface Together {
    /** They check morale together. */
    all: string[][];
    /** They attack together. */
    acting: string[][];
    /** They share an answer. */
    declaring: string[][];
  }
  /** What one combatant rolled for initiative, and where that puts them. */
  interface InitiativeEntry {
    id: string;
    /** Those who share a die have the same value here. */
    die: string;
    faces: number[];
    modifiers: Modifier[];
    total: number;
    /** Those who act together have the same number. The first is 0. */
    turn: number;
    /** Those who act at the same instant have the same number. */
    rank: number;
    /** The score that breaks a tie. */
    quickness?: number;
    roll_off?: number[];
    /** Its dice would give away a leader who is the referee's. */
    veiled?: boolean;
    entered?: boolean;
    /** A trait puts it there, whatever the dice say. */
    always?: "first" | "last";
    /** The best total of those within the margin, who are ordered by a die. */
    band?: number;
    /** It has no turn this round, after a failed test or with a count that carries over. */
    no_turn?: boolean;
  }
  /** One labelled step from the faces of a roll to its total. */
  interface Modifier {
    rule: string;
    label: string;
    value: number;
    /** It comes from the target's facts. */
    of_target?: boolean;
    /** Dice that are yet to be rolled for it, with a minus if they count against. */
    dice?: string;
    /** It keeps the higher or lower of two rolls, shows the dice's highest faces, or explodes them. */
    does?: "higher" | "lower" | "maximum" | "explode";
    /** It scales the total, and `value` is the difference that this made. */
    percent?: number;
    /** That percent came before any addition. */
    of_weapon_alone?: boolean;
  }
  interface RefereeCombatant {
    name: string;
    marks: string[];
    conditions: ConditionView[];
    side: "party" | "hostile" | "neutral";
    defeated?: boolean;
    /** It is down, or has left the fight. */
    out?: boolean;
    /** It is a marker, with a turn at this count. It is nobody's target. */
    count?: number;
    facts: Record<string, number | boolean | string>;
    declaration?: DeclarationView;
    follows?: boolean;
    caster?: boolean;
    /** What it declares when its leader answers with `retainers`. */
    default_action?: string;
    /** By command, the arguments that its form should open with. Under a key such as `cast.item.ID` are those that follow from picking that value. */
    starts_from?: Record<string, Record<string, unknown>>;
    /** Of this round's routine, if that has several. */
    attacks_left?: number;
    spells?: Spell[];
    weapons?: Weapon[];
    owners?: string[];
    leader?: string;
    group?: string;
    hidden?: boolean;
  }
  interface ConditionView {
    name: string;
    /** The rounds that are left, if it is timed. Players see them on their own. */
    rounds?: number;
  }
  interface DeclarationView {
    action: string;
    spell?: string;
    item?: string;
    mode?: string;
    /** The rounds of casting that are left, this one included. */
    rounds?: number;
    target?: string;
    /** It is repeated every round. */
    standing?: boolean;
    /** These hold for this round alone, such as a casting time. */
    facts?: Record<string, number | boolean | string>;
    /** Further actions, where the procedure allows several. */
    also?: string[];
    /** The count at which an action that was carried over goes off. */
    count?: number;
    /** The sheet's count of the spell when it was declared. */
    casts?: number;
    /** The weapon that was declared, which is in hand while this stands. */
    hand?: Hand;
    text: string;
    /** The weapon on the sheet that was declared. */
    wields?: string;
  }
  /** A weapon as it is held. Initiative, steps and attacks all go by this. */
  interface Hand {
    /** A value of the fact `weapon`, as the weapon is used: a dagger may be thrown. */
    kind: string;
    ready: boolean;
    /** Its id on the sheet. Without one, it is the sheet's weapon of that kind. */
    item?: string;
  }
  interface Spell {
    id: string;
    name: string;
    level?: number;
    /** The save that the sheet gives it. */
    save?: string;
    /** The sheet's dice for it, which may not be damage. */
    dice?: string;
    casting_time?: number;
  }
  interface Weapon {
    id: string;
    name: string;
    /** These replace the wielder's own for an attack with this weapon. */
    facts: Record<string, number | boolean | string>;
    /** The test that whoever is hit must pass, such as save_stone. */
    save?: string;
    /** Such as magic, silver or blunt. */
    tags?: string[];
    /** For each fact that was guessed or left out, what the sheet has. */
    doubts?: Record<string, string>;
    /** The referee is asked about these before an attack. */
    unclear?: Unclear[];
  }
  /** Something on a sheet that a fact depends on, and that only the referee can read. */
  interface Unclear {
    fact: string;
    /** The referee's answer is kept under this. */
    key: string;
    /** What the field holds. */
    written?: string;
    /** What adds to the fact, where the sheet has no field for it. */
    unseen?: string;
  }
  /** A command that would be accepted now. */
  interface Offer {
    command: string;
    /** Send this with the command. */
    expect: number;
    /** Those it is open to, if it takes any. */
    combatants?: string[];
    /** A question to ask first. */
    confirm?: string;
  }
  /** A change to make on a sheet, once for each id. */
  interface Effect {
    id: string;
    kind: "damage" | "spell-cast" | "spell-lost" | "disarmed" | "spell-restored" | "rearmed" | "revived" | "defeated" | "heal" | "condition" | "condition-ended";
    combatant: string;
    character: string;
    text: string;
    /** Negative when it reverses damage or healing. */
    amount?: number;
    subdual?: boolean;
    item?: string;
    /** The id of the effect that was undone. */
    reverses?: string;
    /** The id of the token's status to set or remove. */
    status?: string;
    /** The part of the damage that is past 0 hit points, and comes off strength. */
    overflow?: number;
    /** This damage does not stop at `min_hit_points`. */
    passes_min?: boolean;
    /** In a view: the referee may want to confirm this wound, or this must not overtake an earlier wound or cure, or the referee must say whether it was taken by hand. */
    waits_for?: "referee" | "wound" | "answer";
  }
  /** One thing that happened. */
  interface Line {
    text: string;
    round: number;
    roll?: Roll;
    announces_order?: boolean;
    /** It is for the record, and not worth a chat card. */
    quiet?: boolean;
    /** It is the summary of a fight that has ended. */
    sums_up?: boolean;
    /** Another line sums it up, so a card may fold it under this heading. */
    folded_under?: string;
  }
  /** A roll other than initiative. The total is always the faces plus the modifiers. */
  interface Roll {
    kind: "attack" | "damage" | "morale" | "save" | "cast" | "check" | "heal" | "hide" | "intercept" | "turning" | "turned";
    dice: string;
    faces: number[];
    modifiers: Modifier[];
    total: number;
    combatant?: string;
    target?: string;
    outcome?: "hit" | "miss" | "success" | "mishap" | "failure" | "partial" | "full" | "critical";
    /** Always descending. */
    ac_hit?: number;
    entered?: boolean;
    /** The die of each face, where the dice are of several kinds. */
    sides?: number[];
    /** The total leaves out the target's defenses, which are secret. */
    before_defenses?: boolean;
  }
  interface Odds {
    modifiers: Modifier[];
    /** The chance of acting before every enemy. */
    first?: number;
    /** first, as a fraction. */
    exact?: string;
    compared?: FirstOdds[];
    outcomes?: OutcomeOdds[];
    target_known?: boolean;
    interceptors?: string[];
    /** What the user should know before rolling. */
    warnings?: string[];
    changes?: RollChange[];
  }
  interface FirstOdds {
    first: number;
    exact: string;
    modifiers: Modifier[];
  }
  interface OutcomeOdds {
    outcome: string;
    label: string;
    chance: number;
  }
  /** What the rules add to a roll that the game system makes. */
  interface RollChange {
    /** What the roll is for, where there are several to choose from. */
    label: string;
    modifiers: Modifier[];
    /** Those of an attack's damage. */
    damage: Modifier[];
  }
  interface ReviewedFact {
    value: number | boolean | string | null;
    source: "sheet" | "guessed" | "remembered" | "given" | "kept" | "declared" | "default" | "missing";
    needed: boolean;
    note?: string;
  }
  interface PublicPart {
    view: PublicView;
    lines: Line[];
    effects: Effect[];
  }
  interface PublicView {
    phase: "setup" | "declare" | "act" | "ended";
    round: number;
    /** Changes with the phase and the turn. */
    moment: number;
    /** The dice wait for the referee. */
    held: boolean;
    /** Which total goes first. */
    first: "low" | "high";
    preset: string;
    variants: Record<string, number | boolean | string>;
    /** Still to declare. */
    waiting: string[];
    /** Still to roll their own die. */
    throwing: string[];
    /** Those who may act now. */
    active: string[];
    /** The name of the step in play, if any. Its label is in the catalogue's `procedures`. */
    step: string | null;
    /** The round's turns in order, as far as they are known. Someone may be in several, and named and drawn turns appear as they begin. Follow this, and not `order`, for who acts when. */
    turns: TurnView[];
    prompts: Prompt[];
    /** The game system keeps attacks, spells, wounds and conditions to itself. */
    order_only?: boolean;
    waiting_for_referee: boolean;
    order: PublicEntry[];
    combatants: Record<string, PublicCombatant>;
  }
  /** A row of the order. Only the players' own combatants show their dice. */
  interface PublicEntry {
    id: string;
    total: number;
    turn: number;
    rank: number;
    faces?: number[];
    modifiers?: Modifier[];
    entered?: boolean;
  }
  interface PublicCombatant {
    name: string;
    marks: string[];
    conditions: ConditionView[];
    side?: "party" | "hostile" | "neutral";
    defeated?: boolean;
    /** It is down, or has left the fight. */
    out?: boolean;
    /** It is a marker, with a turn at this count. It is nobody's target. */
    count?: number;
  }
  interface PlayerPart {
    view: PlayerView;
    lines: Line[];
    effects: Effect[];
    odds?: Odds;
  }
  /** What one player sees on top of the public view. */
  interface PlayerView {
    combatants: Record<string, OwnCombatant>;
    offers: Offer[];
    prompts: Prompt[];
    /** As in the referee's view, but only this player's own. */
    yet_to_act?: string[];
  }
  interface OwnCombatant {
    name: string;
    marks: string[];
    conditions: ConditionView[];
    side: "party" | "hostile" | "neutral";
    defeated?: boolean;
    /** It is down, or has left the fight. */
    out?: boolean;
    /** It is a marker, with a turn at this count. It is nobody's target. */
    count?: number;
    facts: Record<string, number | boolean | string>;
    declaration?: DeclarationView;
    follows?: boolean;
    caster?: boolean;
    /** What it declares when its leader answers with `retainers`. */
    default_action?: string;
    /** By command, the arguments that its form should open with. Under a key such as `cast.item.ID` are those that follow from picking that value. */
    starts_from?: Record<string, Record<string, unknown>>;
    /** Of this round's routine, if that has several. */
    attacks_left?: number;
    spells?: Spell[];
    weapons?: Weapon[];
  }
  /** Your frame was refused, and nothing has changed. */
  interface Error {
    type: "error";
    /** Your command's id, if it could be read. */
    id: string | null;
    code: "invalid" | "unauthorized" | "unsupported_protocol" | "not_found" | "forbidden" | "refused" | "stale" | "too_large" | "unavailable";
    message: string;
    /** The variant that said no. */
    rule?: string;
    /** The referee's `override` would pass. */
    overridable?: boolean;
    /** The part of the frame that is wrong, such as args.damage. */
    field?: string;
    /** The message without that field's name. */
    problem?: string;
    /** A fact is missing, which a player cannot supply, so pass it on to the referee. */
    needs_referee?: boolean;
  }
  /** This connection now holds the right to write to Foundry. */
  interface Writer {
    type: "writer";
  }
  /** The packs or sheet maps on disk changed. */
  interface Packs {
    type: "packs";
    catalogue: Catalogue;
  }
  interface Pong {
    type: "pong";
  }
  /** Sent twice a second while your command waits for a long fight to be read from the log. */
  interface Loading {
    type: "loading";
  }
  interface ListedFight {
    id: string;
    opened: number;
    ended: boolean;
    /** The party's foes, including those who have been removed. */
    title: string;
    /** How many commands its record holds. */
    entries: number;
  }
  interface FightRecord {
    id: string;
    rounds: RecordedRound[];
    /** By a die's sides, how often the service rolled each face. */
    faces: Record<string, number[]>;
  }
  interface RecordedRound {
    number: number;
    /** As it stands after corrections and undos. */
    order: NamedEntry[];
    events: Event[];
    /** Who went next was named or drawn in play, so `order` does not say. */
    unsettled?: boolean;
  }
  interface NamedEntry {
    id: string;
    /** Those who share a die have the same value here. */
    die: string;
    faces: number[];
    modifiers: Modifier[];
    total: number;
    /** Those who act together have the same number. The first is 0. */
    turn: number;
    /** Those who act at the same instant have the same number. */
    rank: number;
    /** The score that breaks a tie. */
    quickness?: number;
    roll_off?: number[];
    /** Its dice would give away a leader who is the referee's. */
    veiled?: boolean;
    entered?: boolean;
    /** A trait puts it there, whatever the dice say. */
    always?: "first" | "last";
    /** The best total of those within the margin, who are ordered by a die. */
    band?: number;
    /** It has no turn this round, after a failed test or with a count that carries over. */
    no_turn?: boolean;
    name: string;
  }
  interface Event {
    text: string;
    round: number;
    roll?: Roll;
    announces_order?: boolean;
    /** It is for the record, and not worth a chat card. */
    quiet?: boolean;
    /** It is the summary of a fight that has ended. */
    sums_up?: boolean;
    /** Another line sums it up, so a card may fold it under this heading. */
    folded_under?: string;
    seq: number;
    at: number;
    user: string;
    command: string;
    undone: boolean;
    override: boolean;
    /** Given on what the record adds to the lines of results. */
    kind?: "rules" | "fell" | "rose" | "skipped" | "unapplied";
    /** Given on the roll for initiative. */
    order?: NamedEntry[];
    /** The rows that this brought into the order, or changed. */
    placed?: NamedEntry[];
  }
}
