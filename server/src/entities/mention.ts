import type { Finding } from "../recognition/recogniser";
import type { Entity } from "./catalogue";

/** A name in a document, with offsets into the document's text. */
export interface Mention extends Finding {
  /** Who it is, where there is evidence. */
  entity?: Entity;
  /** The other bearers of the name, likeliest first. */
  alternatives: Entity[];
}
