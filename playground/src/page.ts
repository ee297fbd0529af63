/** The elements of index.html. Text goes into them only as text. */

function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

const plain = (id: string): HTMLElement => element(id, HTMLElement);
const input = (id: string): HTMLInputElement => element(id, HTMLInputElement);

export const page = {
  views: plain("views"),
  notice: plain("notice"),
  tools: plain("tools"),
  board: element("board", HTMLCanvasElement),
  summary: plain("summary"),
  time: plain("time"),
  work: plain("work"),
  progress: element("progress", HTMLProgressElement),
  cancel: plain("cancel"),
  retry: plain("retry"),
  player: plain("player"),
  play: plain("play"),
  moment: input("moment"),
  counter: plain("counter"),
  title: plain("title"),
  about: plain("about"),
  preset: element("preset", HTMLSelectElement),
  piece: input("piece"),
  corners: element("corners", HTMLSelectElement),
  amountName: plain("amount-name"),
  amountRow: plain("amount-row"),
  amount: input("amount"),
  amountValue: plain("amount-value"),
  keep: input("keep"),
  share: plain("share"),
  reset: plain("reset"),
  clear: plain("clear"),
  code: plain("code"),
  copyCode: plain("copy-code"),
  setUp: element("set-up", HTMLDetailsElement),
  setUpCode: plain("set-up-code"),
};
