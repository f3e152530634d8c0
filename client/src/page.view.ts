/** Runs in every page, and passes on what its links and its own script send. Only one script may hold the API. */
declare function acquireVsCodeApi(): { postMessage(message: unknown): void };
declare function addEventListener(type: string, listener: (event: PageEvent) => void): void;

interface PageEvent {
  detail: unknown;
  target: { closest(selector: string): { dataset: { send: string } } | null };
  preventDefault(): void;
}

const editor = acquireVsCodeApi();

addEventListener("namadipa:send", ({ detail }) => editor.postMessage(detail));
addEventListener("click", (event) => {
  const link = event.target.closest("[data-send]");
  if (!link) return;
  event.preventDefault();
  editor.postMessage(JSON.parse(link.dataset.send));
});

export {};
