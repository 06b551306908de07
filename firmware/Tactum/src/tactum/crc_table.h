/* The table of zlib's CRC-32, as an initialiser. The Hapkit's image uses it too. */
#pragma once

/* A CRC is linear, so a byte's table entry is the exclusive or of the entries of its bits. */
#define CRC_ENTRY(i)                                                   \
  (((i) & 0x01 ? 0x77073096UL : 0) ^ ((i) & 0x02 ? 0xee0e612cUL : 0) ^ \
   ((i) & 0x04 ? 0x076dc419UL : 0) ^ ((i) & 0x08 ? 0x0edb8832UL : 0) ^ \
   ((i) & 0x10 ? 0x1db71064UL : 0) ^ ((i) & 0x20 ? 0x3b6e20c8UL : 0) ^ \
   ((i) & 0x40 ? 0x76dc4190UL : 0) ^ ((i) & 0x80 ? 0xedb88320UL : 0))
#define CRC_4(i) CRC_ENTRY(i), CRC_ENTRY(i + 1), CRC_ENTRY(i + 2), CRC_ENTRY(i + 3)
#define CRC_16(i) CRC_4(i), CRC_4(i + 4), CRC_4(i + 8), CRC_4(i + 12)
#define CRC_64(i) CRC_16(i), CRC_16(i + 16), CRC_16(i + 32), CRC_16(i + 48)

#define TACTUM_CRC_TABLE {CRC_64(0), CRC_64(64), CRC_64(128), CRC_64(192)}
