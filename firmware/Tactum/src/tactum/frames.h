// On the wire a frame is COBS(type, sequence, payload, CRC-32) and then a zero byte.
#pragma once
#include "bytes.h"

namespace tactum {

// All that the library needs of a board. None of these may wait.
struct Port {
  void *context;
  // The next byte, or -1.
  int (*read)(void *context);
  // How many bytes `write` would take now.
  int (*room)(void *context);
  void (*write)(void *context, const uint8_t *bytes, uint8_t count);
  uint32_t (*micros)();
};

class Receiver {
 public:
  // Reads a bounded number of bytes, and none while it holds a frame.
  void listen(const Port &port);

  // Whether it holds an undamaged frame. `release` makes room for the next.
  bool hasFrame() const { return whole_; }
  uint8_t type() const { return body_[0]; }
  uint8_t sequence() const { return body_[1]; }
  Reader payload() const;
  void release();

 private:
  static const uint8_t MAX_BODY_BYTES = 240;

  uint8_t body_[MAX_BODY_BYTES];
  // Counts the first code byte too, and stops rising once the frame is too long.
  uint8_t heard_ = 0;
  uint8_t untilZero_ = 0;
  uint32_t crc_ = 0xffffffff;
  bool whole_ = false;
};

// Holds one frame, and hands it to the port in pieces for which there is room.
class Sender {
 public:
  bool isFree() const { return sent_ == length_; }
  // Of the last frame on the wire, in bytes.
  uint8_t length() const { return length_; }

  Writer begin(uint8_t type);
  void finish(const Writer &payload);
  void flush(const Port &port);

 private:
  // The longest is the description of a point with three joints, which takes 104.
  uint8_t wire_[104];
  uint8_t length_ = 0, sent_ = 0, sequence_ = 0;
};

}  // namespace tactum
