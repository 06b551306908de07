/* What the board does with each message, and the state that it streams. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/* Acts on the next frame if it has arrived, and takes a save one step further. */
void messages_serve(void);

/* Whether the host has asked for few states, because its USB link holds a fast stream back. */
bool messages_paced(void);

/* `elapsed_ms` is the time since the last call. */
void messages_send_state(uint8_t elapsed_ms);
