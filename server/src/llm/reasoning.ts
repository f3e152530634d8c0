const OPENING = "<think>";
const CLOSING = "</think>";

/**
 * Parts a reply into reasoning and answer as its pieces arrive. Some chat templates write the opening tag into the
 * prompt, so that only a closing tag reveals that what came before was reasoning.
 */
export class ReplyText {
  reasoning = "";
  answer = "";
  private thinking = false;
  /** The end of the text so far, where it may be the start of a tag. */
  private undecided = "";

  add(piece: string): void {
    const text = this.undecided + piece;
    const tail = text.slice(Math.max(0, text.lastIndexOf("<")));
    this.undecided = [OPENING, CLOSING].some((tag) => tag !== tail && tag.startsWith(tail)) ? tail : "";
    for (const part of text.slice(0, text.length - this.undecided.length).split(/(<\/?think>)/)) {
      if (part === CLOSING && !this.thinking) {
        this.reasoning += this.answer;
        this.answer = "";
      }
      if (part === OPENING || part === CLOSING) this.thinking = part === OPENING;
      else this.keep(part);
    }
  }

  finish(): void {
    this.keep(this.undecided);
    this.undecided = "";
  }

  private keep(text: string): void {
    if (this.thinking) this.reasoning += text;
    else this.answer += this.answer ? text : text.trimStart();
  }
}
