/* The messages of docs/reference/protocol.md. The AVR is little-endian and pads no structure. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#include "Tactum/src/tactum/wire.h"

#define PROTOCOL_VERSION 1
#define FIRMWARE_VERSION {1, 1, 0}

typedef struct {
  uint8_t protocol_version;
  uint8_t firmware_version[3];
  uint32_t id;
  uint32_t uptime_ms;
  int32_t handle_zero;
  int32_t rail_zero;
} Greeting;

typedef struct {
  uint16_t flags;
  uint8_t echo;
  uint16_t tick;
  int16_t position;
  int16_t velocity; /* Q6 */
  int16_t drive;
  uint8_t rumble;
  uint16_t sensor, sensor_min, sensor_max;
  int16_t wraps;
  int32_t encoder;
  uint8_t heat;
  uint8_t rejected_frames;
  uint8_t missed_ticks;
} State;

typedef struct {
  uint8_t start[offsetof(State, sensor_min)];
  int16_t wraps;
  uint16_t encoder; /* Its low half. */
} BriefState;

enum { ZERO_HANDLE = 1, ZERO_RAIL = 2 };

typedef struct {
  uint8_t which;
  int32_t handle;
  int32_t rail;
} SetZero;

/* Its walls, kicks and table follow it, in that order. */
typedef struct {
  uint16_t limit;
  uint8_t rumble;
  int32_t bias;
  __int24 stiffness; /* Q8 */
  uint16_t damping;  /* Q2 */
  uint16_t friction;
  uint8_t layout;
} Feel;

/* Solid where side * position < offset. */
typedef struct {
  int8_t side;
  int32_t offset;     /* Q16 */
  __int24 speed;      /* Q16 */
  __uint24 stiffness; /* Q8 */
  uint16_t damping;   /* Q2 */
} Wall;

/* A kick's and a table's forces are in units of this. */
#define COARSE_FORCE 8

typedef struct {
  uint8_t id;
  int16_t force;
  __uint24 loss; /* Q24, the share of the envelope that is lost in a period */
  __uint24 step; /* Q24 turns in a period */
} Kick;

typedef struct {
  uint8_t count;
  int16_t first, last;
  uint32_t phase; /* Q32 tables, at position 0 */
  uint32_t rate;  /* Q32 tables in a count */
  int16_t forces[];
} Table;
