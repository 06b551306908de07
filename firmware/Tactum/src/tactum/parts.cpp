#include "parts.h"

#include "core.h"

namespace tactum {

void Part::listen() {
  if (board_) board_->listen();
}

void Vibration::start() {
  if (drive_) drive_(0);
}

void Vibration::step(const Elapsed &elapsed) {
  timeout_.advance(elapsed.micros);
  const uint8_t level = timeout_.hasExpired() ? 0 : wanted_;
  if (level != given_ && drive_) drive_(level * (1 / 255.0f));
  given_ = level;
}

void Vibration::command(Reader &in, bool isAllowed) {
  timeout_.feed(in.u8());
  wanted_ = isAllowed ? in.u8() : 0;
}

void Vibration::stop() {
  timeout_.expire();
  wanted_ = 0;
}

}  // namespace tactum
