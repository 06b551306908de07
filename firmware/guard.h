/* Limits that hold whatever the host asks: the ramp, the heat budget and the runaway cut-off. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/* The most force that is allowed now. */
int16_t guard_ceiling(void);

/* Once a period, after the motor is set. `live` means that the host wants force and is on time. */
void guard_update(bool live, int16_t duty, int16_t moved, bool clipped);

/* The servo must not be driving the motor while these two run. */
void guard_configure(uint32_t count_nm, bool linear, int16_t dead_band);
void guard_restart_ramp(void);

/* The host has turned its force off, so a runaway may be forgiven. */
void guard_acknowledge(void);

uint16_t guard_flags(void);

/* The share of the heat budget that is spent, 0 to 255. */
uint8_t guard_heat(void);
