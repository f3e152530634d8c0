import type { Entity } from "../catalogue";

/** The user's corrections, in whichever stores the texts have. */
export class Corrections {
  /** The workspace's folders. */
  folders: string[] = [];

  /** Changes whenever anything does that corrects the text at `path`, and is the same in the next process. */
  async stamp(_path: string): Promise<string> {
    return "";
  }

  /** The entities that the user has defined for the text at `path`. */
  async entities(_path: string): Promise<Entity[]> {
    return [];
  }
}
