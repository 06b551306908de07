// Makes a board into a force-feedback device. Start from one of the examples.
#pragma once
#include <Arduino.h>

#include "tactum/axis.h"
#include "tactum/core.h"
#include "tactum/five_bar.h"
#include "tactum/parts.h"
#include "tactum/point.h"

namespace tactum {

// Joins the portable core to Arduino's clock, and to any of its kinds of serial port.
class Board : public Core {
 public:
  // `rate` is the servo's, Hz.
  explicit Board(const char *name, float rate = 1000) : Core(name, rate) {}

  // Opens the port. Call it after the last `add`, and before anything slow in `setup`.
  template <class SerialPort>
  void begin(SerialPort &serial) {
    serial.begin(TACTUM_BAUD);
    Port port;
    port.context = &serial;
    port.read = [](void *from) -> int { return static_cast<SerialPort *>(from)->read(); };
    port.room = [](void *to) -> int { return static_cast<SerialPort *>(to)->availableForWrite(); };
    port.write = [](void *to, const uint8_t *bytes, uint8_t count) {
      static_cast<SerialPort *>(to)->write(bytes, static_cast<size_t>(count));
    };
    port.micros = []() -> uint32_t { return micros(); };
    start(port);
  }
};

}  // namespace tactum
