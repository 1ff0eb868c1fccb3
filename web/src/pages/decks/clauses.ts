/** A question as its menus hold it, and as the language writes it. */

export interface Clause {
  amount: string;
  number: string;
  most: string;
  subject: string;
  zone: string;
  turn: string;
}

export interface Built {
  name: string;
  joint: string;
  clauses: Clause[];
}

export const FIRST: Clause = {
  amount: "AT LEAST",
  number: "1",
  most: "4",
  subject: "",
  zone: "",
  turn: "",
};
export const [PRIZES, FIELD, DISCARD, DAMAGE] = ["IN PRIZES", "IN FIELD", "IN DISCARD", "DAMAGE"];

const CLAUSE =
  /^(?:(AT LEAST|AT MOST|EXACTLY|BETWEEN) (\d+) (?:AND (\d+) )?)?(\[[^\]]*\]|<[^>]*>|DAMAGE)(?: (IN (?:HAND|FIELD|DISCARD|PRIZES)))?(?: BY TURN (\d+))?(?: (ALSO|OR|AND) |$)/;

/** Only the parts between ALSOs have a time each. With other joints, the last one's is for all. */
export function hasOwnTime({ joint, clauses }: Built, at: number): boolean {
  return joint === "ALSO" || at === clauses.length - 1;
}

export function written(built: Built): string {
  const parts = built.clauses.map(({ amount, number, most, subject, zone, turn }, at) => {
    const bounds = amount === "BETWEEN" ? `${number || 0} AND ${most || 0}` : number || "0";
    const isTimed = turn && zone !== PRIZES && hasOwnTime(built, at);
    return [amount, bounds, subject, zone, isTimed && `BY TURN ${turn}`].filter(Boolean).join(" ");
  });
  return (built.name.trim() && `${built.name.trim()} = `) + parts.join(` ${built.joint} `);
}

/** Undefined where the menus cannot say the same. */
export function builtFrom(text: string): Built | undefined {
  const [, name = "", expression = ""] = /^(?:(.*)=)?(.*)$/.exec(text) ?? [];
  const [clauses, joints] = [[] as Clause[], new Set<string>()];
  for (let rest = expression.trim(); rest; ) {
    const found = CLAUSE.exec(rest);
    if (!found) return undefined;
    const [all, amount = "AT LEAST", number = "1", most = "4", subject = ""] = found;
    const [zone = "", turn = "", joint] = found.slice(5);
    clauses.push({ amount, number, most, subject, zone, turn });
    if (joint) joints.add(joint);
    rest = rest.slice(all.length);
  }
  if (!clauses.length || joints.size > 1) return undefined;
  return { name: name.trim(), joint: [...joints][0] ?? "ALSO", clauses };
}
