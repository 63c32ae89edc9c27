/** One response has several lines, and a resumed session or a subagent may copy them into another transcript. */
import { COLUMNS, FLAGS, ID, REQUEST, SIDECHAIN, sizeAt } from "./rows.ts";

/** All rows in one table, and a 1 for each row that counts: of one response's rows, the first of the largest. */
export function distinctCalls(tables: readonly Float64Array[]): { rows: Float64Array; counts: Uint8Array } {
  const rows = new Float64Array(tables.reduce((sum, { length }) => sum + length, 0));
  tables.reduce((at, table) => (rows.set(table, at), at + table.length), 0);
  const counts = new Uint8Array(rows.length / COLUMNS);
  const slots = 2 ** Math.ceil(Math.log2(2 * counts.length + 1));
  // Open addressing, each slot a row's number plus 1: a Map would box each digest, and take several times as long.
  const byRequest = new Int32Array(slots);
  const byId = new Int32Array(slots);

  const slotOf = (table: Int32Array, id: number, request: number | null): number => {
    let slot = (id ^ (request ?? 0)) & (slots - 1);
    for (; table[slot] > 0; slot = (slot + 1) & (slots - 1)) {
      const at = (table[slot] - 1) * COLUMNS;
      if (rows[at + ID] === id && (request === null || rows[at + REQUEST] === request)) break;
    }
    return slot;
  };

  // A side conversation replays its parent's responses under new request ids, so the main ones go first.
  for (const side of [0, SIDECHAIN]) {
    for (let row = 0, at = 0; at < rows.length; row++, at += COLUMNS) {
      if ((rows[at + FLAGS] & SIDECHAIN) !== side) continue;
      const idSlot = slotOf(byId, rows[at + ID], null);
      if (side === 0) byId[idSlot] = row + 1;
      else if (byId[idSlot] > 0) continue;
      const slot = slotOf(byRequest, rows[at + ID], rows[at + REQUEST]);
      const rival = byRequest[slot] - 1;
      if (rival >= 0 && sizeAt(rows, at) <= sizeAt(rows, rival * COLUMNS)) continue;
      if (rival >= 0) counts[rival] = 0;
      counts[row] = 1;
      byRequest[slot] = row + 1;
    }
  }
  return { rows, counts };
}
