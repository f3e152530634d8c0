export interface NavigationSettings {
  /** Whether a hover shows the split, lemmas and cases of a word. */
  wordHover: boolean;
  /** Whether a hover asks `dbpediaEndpoint` for the description of its entity. */
  dbpediaDescriptions: boolean;
  dbpediaEndpoint: string;
  /** Patterns of the files and folders that are no part of the workspace's texts. */
  exclude: string[];
  /** Whether the workspace is indexed before something asks for the index. */
  indexInBackground: boolean;
}
