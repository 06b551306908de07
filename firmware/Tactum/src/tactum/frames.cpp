#include "frames.h"

#include "crc_table.h"

#ifdef __AVR__
#include <avr/pgmspace.h>
#define IN_FLASH PROGMEM
#define FROM_FLASH(address) pgm_read_dword(address)
#else
#define IN_FLASH
#define FROM_FLASH(address) (*(address))
#endif

namespace tactum {
namespace {

const uint8_t HEADER_BYTES = 2, CRC_BYTES = 4;

// Whatever floods the port, the servo is never held up for longer than these bytes take.
const uint8_t BYTES_AT_A_TIME = 128;

const uint32_t CRC_TABLE[256] IN_FLASH = TACTUM_CRC_TABLE;

// What the register holds after any bytes and then their own CRC.
const uint32_t CRC_RESIDUE = 0xdebb20e3;

inline __attribute__((always_inline)) uint32_t addToCrc(uint32_t crc, uint8_t byte) {
  return (crc >> 8) ^ FROM_FLASH(&CRC_TABLE[static_cast<uint8_t>(crc ^ byte)]);
}

}  // namespace

void Receiver::listen(const Port &port) {
  for (uint8_t count = 0; count < BYTES_AT_A_TIME && !whole_; count++) {
    const int next = port.read(port.context);
    if (next < 0) return;
    uint8_t byte = static_cast<uint8_t>(next);
    if (!byte) {
      const bool fits = heard_ > HEADER_BYTES + CRC_BYTES && heard_ <= MAX_BODY_BYTES + 1;
      whole_ = fits && !untilZero_ && crc_ == CRC_RESIDUE;
      if (!whole_) release();
      continue;
    }
    if (!untilZero_) {
      untilZero_ = byte;
      byte = 0;
    }
    untilZero_--;
    const uint8_t at = heard_ - 1;
    if (at < MAX_BODY_BYTES) {
      body_[at] = byte;
      crc_ = addToCrc(crc_, byte);
    }
    if (heard_ != 0xff) heard_++;
  }
}

Reader Receiver::payload() const {
  return Reader(body_ + HEADER_BYTES, heard_ - 1 - HEADER_BYTES - CRC_BYTES);
}

void Receiver::release() {
  heard_ = untilZero_ = 0;
  crc_ = 0xffffffff;
  whole_ = false;
}

// Every frame also starts with a zero, which ends whatever a bootloader or the sketch has printed.
Writer Sender::begin(uint8_t type) {
  wire_[0] = 0;
  Writer out(wire_ + 2);
  out.u8(type);
  out.u8(++sequence_);
  return out;
}

void Sender::finish(const Writer &payload) {
  Writer out = payload;
  uint32_t crc = 0xffffffff;
  for (const uint8_t *next = wire_ + 2; next != out.end(); next++) crc = addToCrc(crc, *next);
  out.u32(~crc);
  out.u8(0);
  length_ = static_cast<uint8_t>(out.end() - wire_);
  sent_ = 0;
  // Each zero, and the byte before the body, becomes the distance to the next zero.
  uint8_t lastZero = 1;
  for (uint8_t at = 2; at < length_; at++) {
    if (wire_[at]) continue;
    wire_[lastZero] = at - lastZero;
    lastZero = at;
  }
}

void Sender::flush(const Port &port) {
  if (isFree()) return;
  const int room = port.room(port.context);
  if (room <= 0) return;
  uint8_t count = length_ - sent_;
  if (room < count) count = static_cast<uint8_t>(room);
  port.write(port.context, wire_ + sent_, count);
  sent_ += count;
}

}  // namespace tactum
