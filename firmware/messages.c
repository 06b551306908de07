#include "messages.h"

#include <string.h>
#include <util/atomic.h>

#include "feel.h"
#include "frames.h"
#include "sensors.h"
#include "servo.h"
#include "settings.h"

typedef struct {
  uint8_t type, sequence, result;
  uint8_t data[];
} Reply;

/* Until a host has said hello the board obeys nothing, so a reboot cannot bring force back. */
static bool greeted;
static bool paced, brief;
static uint8_t echo;
static uint32_t uptime_ms;
static int32_t handle_zero, rail_zero;
static bool rail_zeroed;

static bool saving, save_moves_zero;
static uint8_t save_sequence;

static void reply(uint8_t type, uint8_t sequence, uint8_t result, const void *data, uint8_t size) {
  Reply *out = frame_payload();
  *out = (Reply){type, sequence, result};
  if (size) memcpy(out->data, data, size);
  frame_send(MESSAGE_REPLY, sizeof *out + size);
}

static void answer(const Frame *frame, uint8_t result) {
  reply(frame->type, frame->sequence, result, 0, 0);
}

static void hello(const Frame *frame) {
  servo_stop();
  paced = false;
  greeted = frame->payload_length && frame->payload[0] == PROTOCOL_VERSION;
  Greeting greeting = {PROTOCOL_VERSION, FIRMWARE_VERSION, settings.id,
                       uptime_ms,        handle_zero,      rail_zero};
  reply(frame->type, frame->sequence, RESULT_DONE, &greeting, sizeof greeting);
}

static void set_zero(const Frame *frame) {
  const SetZero *wanted = (const SetZero *)frame->payload;
  if (frame->payload_length < sizeof *wanted) return answer(frame, RESULT_INVALID);
  if (wanted->which & ZERO_HANDLE) servo_set_zero(true, handle_zero = wanted->handle);
  if (wanted->which & ZERO_RAIL) rail_zeroed = true, rail_zero = wanted->rail;
  answer(frame, RESULT_DONE);
}

/* A host asks again until it hears, so a repeat must neither restart a save nor wear the EEPROM. */
static void write_settings(Frame *frame) {
  Settings *wanted = (Settings *)frame->payload;
  if (saving) return;
  if (!settings_accept(wanted, frame->payload_length)) return answer(frame, RESULT_INVALID);
  if (!memcmp(wanted, &settings, sizeof settings)) return answer(frame, RESULT_DONE);
  servo_stop();
  saving = true;
  save_sequence = frame->sequence;
  save_moves_zero =
      wanted->source != settings.source || wanted->counts_per_wrap != settings.counts_per_wrap;
  settings_begin_save(wanted);
}

static void continue_save(void) {
  SaveProgress progress = settings_continue_save();
  if (progress == SAVE_BUSY) return;
  saving = false;
  if (progress == SAVE_DONE) {
    if (save_moves_zero) servo_set_zero(false, handle_zero = 0);
    servo_configure();
  }
  uint8_t result = progress == SAVE_DONE ? RESULT_DONE : RESULT_FAILED;
  reply(MESSAGE_WRITE_SETTINGS, save_sequence, result, 0, 0);
}

static void act_on(Frame *frame) {
  switch (frame->type) {
    case MESSAGE_FEEL:
      if (!feel_is_valid((Feel *)frame->payload, frame->payload_length)) {
        frames_rejected++;
      } else if (!saving) {
        servo_render((Feel *)frame->payload);
        frame_keep();
      }
      return;
    case MESSAGE_PUSH:
      if (frame->payload_length < sizeof(int16_t)) frames_rejected++;
      else if (!saving) servo_push((int16_t)(frame->payload[0] | frame->payload[1] * 256U));
      return;
    case MESSAGE_PACE:
      if (!frame->payload_length) frames_rejected++;
      else paced = frame->payload[0];
      return;
    case MESSAGE_SET_ZERO:
      return set_zero(frame);
    case MESSAGE_READ_SETTINGS:
      if (!saving) reply(frame->type, frame->sequence, RESULT_DONE, &settings, sizeof settings);
      return;
    case MESSAGE_WRITE_SETTINGS:
      return write_settings(frame);
    case MESSAGE_CLEAR_EXTREMES:
      ATOMIC_BLOCK(ATOMIC_FORCEON) { sensors_clear_extremes(); }
      return answer(frame, RESULT_DONE);
    default:
      /* The board's own messages come back on a line that is looped, and get no answer. */
      if (frame->type < MESSAGE_STATE) answer(frame, RESULT_UNKNOWN);
  }
}

void messages_serve(void) {
  Frame *frame = frame_receive();
  if (frame) {
    echo = frame->sequence;
    if (frame->type == MESSAGE_HELLO) hello(frame);
    else if (greeted) act_on(frame);
  }
  if (saving) continue_save();
}

bool messages_paced(void) { return paced; }

void messages_send_state(uint8_t elapsed_ms) {
  uptime_ms += elapsed_ms;
  /* A state that had to queue would be stale when it left. */
  if (frames_unsent() > sizeof(State)) return;
  State *state = frame_payload();
  servo_report(state);
  if (greeted) state->flags |= FLAG_GREETED;
  if (rail_zeroed) state->flags |= FLAG_RAIL_ZEROED;
  if (paced) state->flags |= FLAG_PACED;
  state->echo = echo;
  state->rejected_frames = frames_rejected;
  /* A whole state and a brief one take 61 bytes together, one short of a full USB packet. */
  brief = paced && !brief;
  if (!brief) return frame_send(MESSAGE_STATE, sizeof *state);
  BriefState *shortened = (BriefState *)state;
  shortened->wraps = state->wraps;
  shortened->encoder = state->encoder;
  frame_send(MESSAGE_BRIEF_STATE, sizeof *shortened);
}
