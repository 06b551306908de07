import type { Point } from '../canvas.ts';

/** A cell's column from the left, and its row from the bottom. */
export type GridIndex = readonly [column: number, row: number];

type Box = Readonly<Record<'x' | 'y' | 'width' | 'height', number>>;

/** Where things lie on a heat map that fills `area`. A cell's values are those of its middle. */
export class HeatMapLayout {
  private readonly cell: Point;

  /** The values of the `columns` rise in even steps, and those of the `rows` in even ratios. */
  constructor(
    private readonly area: Box,
    private readonly columns: readonly number[],
    private readonly rows: readonly number[],
  ) {
    this.cell = { x: area.width / columns.length, y: area.height / rows.length };
  }

  pointOf(across: number, up: number): Point {
    const { area, cell, columns, rows } = this;
    const last = rows.length - 1;
    const column = (across - columns[0]) / (columns[1] - columns[0]);
    const row = (last * Math.log(up / rows[0])) / Math.log(rows[last] / rows[0]);
    return { x: area.x + (column + 0.5) * cell.x, y: area.y + (last - row + 0.5) * cell.y };
  }

  /** A cell, made wider and taller by `grown`. */
  boxOf([column, row]: GridIndex, grown: number): Box {
    const { x, y } = this.pointOf(this.columns[column], this.rows[row]);
    const [width, height] = [this.cell.x + grown, this.cell.y + grown];
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  indexAt({ x, y }: Point): GridIndex | undefined {
    const { area, cell } = this;
    const column = Math.floor((x - area.x) / cell.x);
    const row = Math.floor((area.y + area.height - y) / cell.y);
    return column in this.columns && row in this.rows ? [column, row] : undefined;
  }
}
