// What the server sends. Cards and actions are spelled as in records.

export interface Estimate {
  mean: number;
  low: number | null;
  high: number | null;
}
export interface Remark {
  seat: number;
  text: string;
}
export interface Trick {
  cards: { seat: number; card: string }[];
  winner: number | null;
  worth: string | null;
}
export interface Choice {
  action: string;
  label: string;
  card: string | null;
}

export interface Scene {
  game: string;
  heading: string;
  situation: string[];
  ply: number;
  phase: string | null;
  to_move: number | null;
  dealer: number;
  declarer: number | null;
  /** A hand that may not be seen is null. */
  hands: (string[] | null)[];
  held: number[];
  won: number[];
  /** What each seat has just said, and the cards of its poignée during the first trick. */
  said: (string | null)[];
  shown: string[][];
  chien: string[];
  trick: Trick | null;
  last_trick: Trick | null;
  rows: string[][] | null;
  talk: Remark[];
  last: Remark | null;
  legal: Choice[];
  /** The score line by line, as tables of cells. */
  sheet: string[][][] | null;
}

export interface Game {
  name: string;
  seats: number;
  hand: number;
  chien: number;
  deck: { card: string; face: string }[][];
  contracts: [string, string][];
  bots: string[];
}

export interface Setup {
  games: Game[];
  runs: string[];
  lang: string | null;
  scoring: string;
  models: string[];
  most_worlds: number;
}

export interface Summary {
  table: number;
  game: string;
  seat: number;
  bots: (string | null)[];
  deal: number;
  deals: number;
  totals: number[];
  is_over: boolean;
  error?: string;
}

export interface Table extends Summary {
  played: { title: string; scores: number[] }[];
  /** It goes back with each step, so that a stale page changes nothing. */
  moment: unknown;
  can_undo: boolean;
  scene: Scene;
}

export interface Rating {
  action: string;
  score: Estimate;
  usual?: number;
  loss?: Estimate;
  taken?: number;
  made?: number;
}
export interface Whereabouts {
  card: string;
  seats: number[];
  aside: number;
}
export type Labels = Record<string, string>;

export interface Findings {
  analysis: { seat: number; actions: Rating[]; plans: Rating[]; cards: Whereabouts[] };
  labels: Labels;
  opening: string;
  closing: string;
}

export interface Turn {
  at: number;
  seat: number;
  length: number;
  action: string;
  label: string;
}
export interface Verdict {
  expected: Estimate;
  cost: Estimate | null;
  better: string | null;
}

export interface Story {
  scenes: Scene[];
  turns: Turn[];
  seat: number | null;
  /** The seats whose views the record has. */
  known: number[];
  names: string[];
  scores: number[] | null;
  record: object | null;
}

export interface Pair {
  a: string;
  b: string;
  edge: Estimate;
  swings: { deal: number; seat: number; points: number }[];
}

export interface Answers {
  setup: Setup;
  tables: Summary[];
  sit: { table: number };
  leave: null;
  table: Table;
  bot: Table;
  hint: { ratings: Rating[]; labels: Labels };
  record: object;
  text: string;
  cards: string[];
  hand: Findings;
  records: { title?: string; text?: string; error?: string }[];
  scenes: Story;
  position: Findings;
  decision: Verdict;
  report: { results: { deals: number; complete: boolean; pairs: Pair[] }; page: string };
  compare: { shared_actions: number; records: object[] };
}

/** What a screen is given. Its `signal` is aborted when the person leaves it. */
export interface Visit {
  root: HTMLElement;
  params: Record<string, string>;
  setup: Setup;
  signal: AbortSignal;
}
