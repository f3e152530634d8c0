import type { Tagger } from "../../entities/tagger";
import { type Reading, topicsOf } from "./find";
import { describeEdge, type KnowledgeGraph } from "./graph";
import { relevanceTo } from "./relevance";

export interface Fact {
  from: string;
  relation: string;
  to: string;
  /** As a sentence. */
  text: string;
}

/** What the graph says of the things that a question names, likeliest first. It needs no LLM. */
export async function graphFacts(
  graph: KnowledgeGraph,
  tagger: Tagger,
  question: string,
  { limit = 12, ...reading }: Reading & { limit?: number } = {},
): Promise<Fact[]> {
  if (graph.edges.length === 0) return [];
  const topics = await topicsOf(graph, tagger, question, reading);
  const relevance = relevanceTo(topics);
  // The nodes take turns, so that a famous one does not crowd the others out.
  const ranked = topics.nodes
    .flatMap(({ id }) => graph.edgesAt(id).map((edge, turn) => ({ edge, turn, score: relevance(edge) })))
    .sort((one, other) => other.score - one.score || one.turn - other.turn);
  const facts = new Map<string, Fact>();
  for (const { edge } of ranked) {
    if (facts.size >= limit) break;
    const text = describeEdge(graph, edge);
    facts.set(text, { from: graph.node(edge.from).name, relation: edge.type, to: graph.node(edge.to).name, text });
  }
  return [...facts.values()];
}
