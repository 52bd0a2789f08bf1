// Breaks a chart's labels into lines. ECharts would cut them, and the room that they need must be
// known before it draws.
export const lineHeight = 15;

let pen: CanvasRenderingContext2D | undefined;

export function textWidth(text: string): number {
  if (!pen) {
    pen = document.createElement("canvas").getContext("2d")!;
    pen.font = `12px ${getComputedStyle(document.body).fontFamily}`;
  }
  return pen.measureText(text).width;
}

/** Breaks after a space or a separator, and inside a word only if that is longer than a line. */
export function wrapped(text: string, width: number): string[] {
  const pieces = text
    .split(/(?<=[\s/_;-])|(?=（)/)
    .flatMap((word) => (textWidth(word) > width ? [...word] : [word]));
  const lines: string[] = [];
  let line = "";
  for (const piece of pieces) {
    if (line && textWidth(line + piece.trimEnd()) > width) {
      lines.push(line.trimEnd());
      line = "";
    }
    line += piece;
  }
  return [...lines, line];
}
