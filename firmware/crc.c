#include "crc.h"

#include <avr/pgmspace.h>

#include "Tactum/src/tactum/crc_table.h"

static const uint32_t TABLE[256] PROGMEM = TACTUM_CRC_TABLE;

uint32_t crc32(const void *data, uint8_t length) {
  const uint8_t *next = data;
  uint32_t crc = UINT32_MAX;
  for (; length; length--) {
    const uint32_t *entry = &TABLE[(uint8_t)crc ^ *next++];
    /* crc = crc >> 8 ^ *entry, in half the time that the compiler's code takes. */
    __asm__(
        "lpm %A0, Z+\n eor %A0, %B0\n lpm %B0, Z+\n eor %B0, %C0\n"
        "lpm %C0, Z+\n eor %C0, %D0\n lpm %D0, Z\n"
        : "+r"(crc), "+z"(entry));
  }
  return ~crc;
}
