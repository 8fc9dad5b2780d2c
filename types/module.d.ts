/** The parts of `schemas/server.schema.json` that the module reads. */
declare namespace RC {
  type Value = string | number | boolean;
  type Args = Record<string, unknown>;
  type Variants = Record<string, Value>;
  /** Sets of variants, of which one must hold. */
  type When = Record<string, Value[]>[];

  interface Modifier {
    label: string;
    value: number;
  }
  interface Sum {
    total: number;
    faces?: number[];
    modifiers?: Modifier[];
    entered?: boolean;
    roll_off?: number[];
  }
  interface Roll extends Sum {
    dice: string;
    faces: number[];
    outcome?: string;
  }
  interface OrderEntry extends Sum {
    id: string;
    turn: number;
    rank: number;
    die?: string;
  }
  interface NamedOrderEntry extends OrderEntry {
    name: string;
  }
  interface Line {
    text: string;
    roll?: Roll;
    quiet?: boolean;
    announces_order?: boolean;
  }
  /** What a chat card shows. */
  interface Card {
    lines: Line[];
    order: NamedOrderEntry[];
  }
  interface Effect {
    id: string;
    kind: string;
    character: string;
    text: string;
    amount?: number;
    item?: string;
    reverses?: string;
  }
  interface Offer {
    command: string;
    expect: number;
    combatants?: string[];
    confirm?: string;
  }
  interface Cue {
    text: string;
    command: string;
    args: Args;
    needs?: string;
  }
  interface Combatant {
    name: string;
    marks: string[];
    side?: string;
    defeated?: boolean;
    /** The rest is for its owners and the referee. */
    facts?: Record<string, Value>;
    declaration?: { action: string; text: string; standing?: boolean };
    follows?: boolean;
    caster?: boolean;
    spells?: { id: string; name: string }[];
    weapons?: { id: string; name: string }[];
    owners?: string[];
    leader?: string;
    group?: string;
    hidden?: boolean;
  }
  interface OwnView {
    combatants: Record<string, Combatant>;
    offers: Offer[];
    cues: Cue[];
  }
  interface PublicView {
    phase: "setup" | "declare" | "act" | "ended";
    round: number;
    moment: number;
    held: boolean;
    first: "low" | "high";
    preset: string;
    variants: Variants;
    waiting: string[];
    waiting_for_referee?: boolean;
    throwing: string[];
    order: OrderEntry[];
    active: string[];
    pending: { combatant: string | null; target: string | null; interceptors: string[] } | null;
    combatants: Record<string, Combatant>;
  }
  interface View extends PublicView, OwnView {
    undo?: string | null;
    /** Who would share each initiative die. */
    dice?: string[][];
    effects?: Effect[];
    warnings?: string[];
    book?: string;
    chosen?: { book: string; preset: string; variants: Variants } | null;
  }

  interface Odds {
    modifiers: Modifier[];
    first?: number;
    compared?: Odds[];
    outcomes?: { label: string; chance: number }[];
    target_known?: boolean;
    interceptors?: string[];
  }
  type Review = Record<string, Record<string, { value: Value | null; source: string; needed: boolean; note?: string }>>;
  interface Part<V> {
    view: V;
    lines: Line[];
    effects: Effect[];
    odds?: Odds;
    review?: Review;
  }
  interface Result {
    type: "result";
    id: string;
    encounter: string;
    command: string;
    seq: number;
    latest: number;
    referee: Part<View>;
    public: Part<PublicView>;
    players: Record<string, Part<OwnView>>;
  }
  interface Refusal {
    type: "error";
    code: string;
    message: string;
    overridable?: boolean;
  }
  /** What the asker is told. */
  type Reply = Refusal | { type: "result"; odds?: Odds; review?: Review };
  interface Request {
    type: string;
    args?: Args;
    expect?: number;
    dice?: Record<string, number[]>;
    override?: boolean;
  }
  interface User {
    id: string;
    referee: boolean;
  }

  interface Described {
    label: string;
    type: string;
    choices?: Record<string, string> | null;
  }
  interface Field extends Described {
    name: string;
    referee?: boolean;
    required?: boolean;
    /** Folded away until it is wanted. */
    more?: boolean;
    /** One click on a choice also submits the form. */
    pick?: boolean;
    /** Only for a combatant who has not said so already. */
    undeclared?: boolean;
    min?: number | null;
    max?: number | null;
    when?: When;
    actions?: string[];
  }
  interface Command {
    label: string;
    subject: "combatant" | "combatants" | null;
    referee: boolean;
    query: boolean;
    action: boolean;
    rule: string | null;
    dice: string[];
    fields: Field[];
  }
  interface Variant extends Described {
    pack: string;
    default: Value;
    hint?: string;
    under?: string;
    written_for?: string;
  }
  interface Fact extends Described {
    also_called?: string[];
    kept?: boolean;
    needed_when?: When | When[0];
  }
  interface SheetMap {
    label: string;
    paths: string[];
    items: Record<string, string[]>;
    hit_points?: { path: string; min?: number } | null;
    spend?: { item_path?: string; step?: number; lists?: string[] } | null;
    ac_setting?: string | null;
  }
  type OwnMap = { facts: Record<string, string>; hit_points?: string };
  interface Catalogue {
    book: string;
    presets: Record<string, { label: string; hint?: string; variants: Variants }>;
    procedures: Record<string, { dice?: string }>;
    variants: Record<string, Variant>;
    facts: Record<string, Fact>;
    commands: Record<string, Command>;
    declarations: { action: string; label: string; when: When }[];
    marks: Record<string, string>;
    systems: Record<string, SheetMap>;
    problems: string[];
  }
  interface Welcome {
    version: string;
    catalogue: Catalogue;
    encounters: string[];
    writer: boolean;
  }
  type Rules = { preset: string; variants: Variants };

  interface Listed {
    id: string;
    opened: number;
    ended: boolean;
    title: string;
  }
  interface Event extends Line {
    at: number;
    undone: boolean;
    override: boolean;
    order?: NamedOrderEntry[];
    placed?: NamedOrderEntry[];
  }
  interface RecordedRound {
    number: number;
    order: NamedOrderEntry[];
    events: Event[];
  }
  interface FightRecord {
    rounds: RecordedRound[];
    /** By a die's sides: how often each face came up. */
    faces: Record<string, number[]>;
  }
}
