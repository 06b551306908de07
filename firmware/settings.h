/* The settings record of docs/reference/protocol.md, and its two slots in EEPROM. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  SETTING_CALIBRATED = 1,
  SETTING_SENSOR_REVERSED = 2,
  SETTING_MOTOR_REVERSED = 4,
};
enum { SOURCE_MAGNETIC, SOURCE_ENCODER };
enum { VIBRATION_NONE, VIBRATION_M2, VIBRATION_D9_D10 };

enum { MOTOR_LINEAR = 1, MOTOR_FORCE_MEASURED = 2, MOTOR_MEASURED = 4 };

#define MAX_STIFFNESS_LIMITS 4

/* What version 2 adds to the record. */
typedef struct {
  uint8_t motor_flags;
  uint16_t max_vibration; /* Thousandths of the full duty. */
  /* Version 1 holds at most a quarter of the full force, so the rest is here. */
  uint16_t more_dead_band_mn;
  /* Only the host reads these. */
  uint8_t limit_count;
  uint16_t limits[MAX_STIFFNESS_LIMITS][2];
} Additions;

typedef struct {
  uint8_t version;
  uint32_t id;
  char name[24];
  char role[16];
  uint8_t flags;
  uint8_t source;
  uint8_t vibration;
  int16_t counts_per_wrap;
  uint16_t centre_reading;
  uint32_t count_nm;
  uint32_t range_um;
  uint32_t centre_um;
  uint32_t radius_um;
  uint16_t max_force_mn;
  uint16_t dead_band_mn;
  uint32_t rail_count_nm;
  int32_t rail_min_um, rail_max_um;
  uint32_t link_delay_us;
  Additions added;
} Settings;

#define VERSION_1_BYTES offsetof(Settings, added)

/* The newest good slot, or the defaults. Interrupts read copies, so it may change at any time. */
extern Settings settings;

void settings_load(void);

/*
 * Brings a record of `length` bytes from a host up to this version, in place. Returns whether it is
 * whole, and the firmware's arithmetic is safe with it.
 */
bool settings_accept(Settings *record, uint8_t length);

/* Starts to write the older slot. The newer one stays good until this one is whole. */
void settings_begin_save(const Settings *wanted);

typedef enum { SAVE_BUSY, SAVE_DONE, SAVE_FAILED } SaveProgress;

/* Writes a byte if the EEPROM is ready for one. `settings` changes when it returns SAVE_DONE. */
SaveProgress settings_continue_save(void);
