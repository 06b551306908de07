import { SketchBoard } from '../sketch/sketch-board.ts';
import type { SerialPortRef } from '../transport/link.ts';
import { Board } from './driver/board.ts';
import { connectOver } from './driver/greeting.ts';
import { BAUD, LIBRARY_PROTOCOL_VERSION } from './driver/protocol.ts';

/** Opens a Hapkit, or a board built with the Arduino library. Its reply to the hello says which. */
export async function openAnyBoard(port: SerialPortRef): Promise<Board | SketchBoard> {
  return connectOver<Board | SketchBoard>(await port.open(BAUD), (connection, reply) =>
    reply[0] === LIBRARY_PROTOCOL_VERSION
      ? SketchBoard.afterHello(connection)
      : Board.afterHello(connection, reply),
  );
}
