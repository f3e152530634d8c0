export interface PythonChoice {
  /** An interpreter that has the requirements already. Nothing is then installed. */
  interpreter?: string;
  /** Where Nāmadīpa keeps its own environment; by default in the user's cache folder. */
  environment?: string;
  /** Asked before anything is installed. Without it, the answer is no. */
  confirm?: (question: string) => Promise<boolean>;
}
