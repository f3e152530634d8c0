import type { GraphPart } from "../../../server/src/study/graph/graph";

export interface Point {
  x: number;
  y: number;
}

/** Long enough for a relation's words. */
const SPOKE = 210;
/** Between neighbours on a ring. */
const GAP = 60;
/** How far several central nodes stand from the middle. */
const HUB = 50;

/**
 * The central nodes in the middle, and the others on rings by their distance from them. Each branch has its own
 * sector, so that the words along the spokes do not cross, as they do in Cytoscape's own layouts.
 */
export function radialLayout({ nodes, edges }: GraphPart, centre: readonly string[]): Map<string, Point> {
  const roots = nodes.map(({ id }) => id).filter((id) => centre.includes(id));
  const children = new Map(roots.map((id): [string, string[]] => [id, []]));
  for (const [id, own] of children) {
    for (const { from, to } of edges) {
      const other = from === id ? to : to === id ? from : id;
      if (children.has(other)) continue;
      children.set(other, []);
      own.push(other);
    }
  }
  const widthOf = (id: string): number => children.get(id)!.reduce((sum, child) => sum + widthOf(child), 0) || 1;
  const total = roots.reduce((sum, id) => sum + widthOf(id), 0);
  const spoke = Math.max(SPOKE, (total * GAP) / (2 * Math.PI));
  const hub = roots.length > 1 ? HUB : 0;
  const places = new Map<string, Point>();
  const place = (ids: readonly string[], first: number, depth: number): void => {
    for (const id of ids) {
      const angle = (2 * Math.PI * (first + widthOf(id) / 2 - 0.5)) / total;
      const radius = depth === 0 ? hub : hub / 2 + depth * spoke;
      places.set(id, { x: radius * Math.cos(angle), y: radius * Math.sin(angle) });
      place(children.get(id)!, first, depth + 1);
      first += widthOf(id);
    }
  };
  place(roots, 0, 0);
  return places;
}
