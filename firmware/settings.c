#include "settings.h"

#include <avr/eeprom.h>
#include <avr/pgmspace.h>
#include <string.h>

#include "crc.h"

#define SETTINGS_VERSION 2
#define SLOT_SPACING 256

/* It starts as a whole slot of version 1, so that firmware 1.0.0 can still read it. */
typedef struct {
  uint8_t generation;
  uint8_t version_1[VERSION_1_BYTES];
  uint32_t version_1_crc;
  Additions added;
  uint32_t crc;
} Slot;

static const Settings DEFAULTS PROGMEM = {
    .version = SETTINGS_VERSION,
    .counts_per_wrap = 920,
    .count_nm = 19500,
    .range_um = 140000,
    .centre_um = 70000,
    .radius_um = 90000,
    .max_force_mn = 3200,
    .rail_count_nm = 20000,
    .link_delay_us = 4000,
    /* A 3 V motor on the 12 V supply. */
    .added = {.max_vibration = 250},
};

Settings settings;

static uint8_t generation;
static uint8_t spare_slot;
static Slot staged;
static uint8_t bytes_left;

static uint8_t *slot_address(uint8_t slot) { return (uint8_t *)(slot * SLOT_SPACING); }

/* It covers the first part's CRC, which ties the additions to that very record. */
static uint32_t additions_crc(void) {
  return crc32(&staged.version_1_crc, sizeof staged.version_1_crc + sizeof staged.added);
}

static bool version_1_usable(const Settings *s) {
  return s->source <= SOURCE_ENCODER && s->vibration <= VIBRATION_D9_D10 &&
         s->counts_per_wrap >= 256 && s->counts_per_wrap <= 1024 && s->count_nm >= 5000 &&
         s->count_nm <= 400000 && s->range_um <= 1000000 && s->centre_um <= s->range_um &&
         s->max_force_mn > 0 && s->dead_band_mn <= s->max_force_mn / 4;
}

/* The whole dead band is at most three fifths of the full force. */
static bool additions_usable(const Settings *s, const Additions *added) {
  uint32_t dead_band_mn = (uint32_t)s->dead_band_mn + added->more_dead_band_mn;
  return added->max_vibration <= 1000 && added->limit_count <= MAX_STIFFNESS_LIMITS &&
         5 * dead_band_mn <= 3UL * s->max_force_mn;
}

/* A host that knows only version 1 keeps the additions, except those that its changes outdate. */
static void upgrade(Settings *record) {
  record->version = SETTINGS_VERSION;
  Additions *added = &record->added;
  *added = settings.added;
  if (record->count_nm == settings.count_nm && record->max_force_mn == settings.max_force_mn &&
      record->dead_band_mn == settings.dead_band_mn) {
    return;
  }
  *added = (Additions){.motor_flags = added->motor_flags & MOTOR_LINEAR,
                       .max_vibration = added->max_vibration};
}

bool settings_accept(Settings *record, uint8_t length) {
  if (record->version == 1 && length >= VERSION_1_BYTES) upgrade(record);
  else if (record->version != SETTINGS_VERSION || length < sizeof *record) return false;
  return version_1_usable(record) && additions_usable(record, &record->added);
}

static void adopt_staged(uint8_t slot) {
  memcpy(&settings, staged.version_1, VERSION_1_BYTES);
  settings.version = SETTINGS_VERSION;
  settings.added = staged.added;
  generation = staged.generation;
  spare_slot = !slot;
}

void settings_load(void) {
  memcpy_P(&settings, &DEFAULTS, sizeof settings);
  const Settings *record = (const Settings *)staged.version_1;
  bool found = false;
  for (uint8_t slot = 0; slot < 2; slot++) {
    eeprom_read_block(&staged, slot_address(slot), sizeof staged);
    if (staged.version_1_crc != crc32(&staged, offsetof(Slot, version_1_crc))) continue;
    if (record->version != 1 || !version_1_usable(record)) continue;
    if (staged.crc != additions_crc() || !additions_usable(record, &staged.added)) {
      memcpy_P(&staged.added, &DEFAULTS.added, sizeof staged.added);
    }
    if (!found || (int8_t)(staged.generation - generation) > 0) adopt_staged(slot);
    found = true;
  }
}

void settings_begin_save(const Settings *wanted) {
  staged.generation = generation + 1;
  memcpy(staged.version_1, wanted, VERSION_1_BYTES);
  staged.version_1[offsetof(Settings, version)] = 1;
  staged.version_1_crc = crc32(&staged, offsetof(Slot, version_1_crc));
  staged.added = wanted->added;
  staged.crc = additions_crc();
  bytes_left = sizeof staged;
}

/* It writes from the end, so a slot cannot become the newest before its additions are there. */
SaveProgress settings_continue_save(void) {
  if (!eeprom_is_ready()) return SAVE_BUSY;
  const uint8_t *bytes = (const uint8_t *)&staged;
  uint8_t *address = slot_address(spare_slot);
  if (bytes_left) {
    bytes_left--;
    eeprom_update_byte(address + bytes_left, bytes[bytes_left]);
    return SAVE_BUSY;
  }
  for (uint8_t at = 0; at < sizeof staged; at++) {
    if (eeprom_read_byte(address + at) != bytes[at]) return SAVE_FAILED;
  }
  adopt_staged(spare_slot);
  return SAVE_DONE;
}
