// The fields of a payload. An f24 is the upper three bytes of a float.
#pragma once
#include <stdint.h>
#include <string.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "Tactum needs a little-endian processor");

namespace tactum {

// A name is cut after this many bytes.
const uint8_t MAX_NAME_BYTES = 24;

class Reader {
 public:
  Reader(const uint8_t *bytes, uint8_t length) : next_(bytes), left_(length) {}

  // False once a field was missing, or was not a finite number. Such a field reads as zero.
  bool isGood() const { return good_; }

  uint8_t u8() {
    if (!has(1)) return 0;
    return *next_++;
  }

  int16_t i16() { return whole<int16_t>(); }
  uint32_t u32() { return whole<uint32_t>(); }

  float f24() {
    if (!has(3)) return 0;
    const uint8_t bytes[4] = {0, next_[0], next_[1], next_[2]};
    next_ += 3;
    if ((bytes[3] & 0x7f) == 0x7f && (bytes[2] & 0x80)) return good_ = false;
    float value;
    memcpy(&value, bytes, sizeof value);
    return value;
  }

  void f24s(float *values, uint8_t count) {
    while (count--) *values++ = f24();
  }

 private:
  bool has(uint8_t count) {
    if (left_ < count) return good_ = false;
    left_ -= count;
    return true;
  }

  template <class Whole>
  Whole whole() {
    Whole value = 0;
    if (!has(sizeof value)) return 0;
    memcpy(&value, next_, sizeof value);
    next_ += sizeof value;
    return value;
  }

  const uint8_t *next_;
  uint8_t left_;
  bool good_ = true;
};

// The limits on a board's parts keep every payload within the sender's buffer.
class Writer {
 public:
  explicit Writer(uint8_t *bytes) : next_(bytes) {}

  uint8_t *end() const { return next_; }

  void u8(uint8_t value) { *next_++ = value; }
  void u16(uint16_t value) { put(&value, sizeof value); }
  void u32(uint32_t value) { put(&value, sizeof value); }
  void f32(float value) { put(&value, sizeof value); }

  void f24(float value) {
    uint8_t bytes[4];
    memcpy(bytes, &value, sizeof value);
    put(bytes + 1, 3);
  }

  void text(const char *letters) {
    uint8_t length = 0;
    while (letters && length < MAX_NAME_BYTES && letters[length]) length++;
    u8(length);
    if (length) put(letters, length);
  }

 private:
  void put(const void *bytes, uint8_t count) {
    memcpy(next_, bytes, count);
    next_ += count;
  }

  uint8_t *next_;
};

}  // namespace tactum
