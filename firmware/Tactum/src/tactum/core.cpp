#include "core.h"

#include <math.h>

#include "joint.h"

namespace tactum {
namespace {

// A host that knows only version 1 then asks to be updated, and sends nothing more.
const uint8_t PROTOCOL_VERSION = 2;
const uint8_t LIBRARY_VERSION[] = {1, 0, 0};

// These keep a report within 64 bytes.
const uint8_t MAX_JOINTS = 3, MAX_PARTS = 12, MAX_SENSORS = 4;
enum { TOO_MANY_JOINTS = 1, TOO_MANY_PARTS, TOO_MANY_SENSORS, ADDED_TWICE, ADDED_LATE };
// The next two numbers are for the second joint and the third.
const uint8_t WRONG_JACOBIAN = 6;

const float VELOCITY_CUTOFF_HZ = 200;

// The host refuses a rate outside these. The board still has to run, to tell it so.
const float LOWEST_RATE = 200, HIGHEST_RATE = 10000;

// The microseconds to allow for each byte from the host, and to it. An AVR spends about 12 on each.
#ifdef __AVR__
const uint8_t MICROS_PER_BYTE_IN = 80, MICROS_PER_BYTE_OUT = 110;
#else
const uint8_t MICROS_PER_BYTE_IN = 22, MICROS_PER_BYTE_OUT = 30;
#endif
const uint32_t SHORTEST_REPORT_GAP = 1000, LONGEST_REPORT_GAP = 5000;

// Paced reports must not fill a USB chip's 62-byte packet within its 16 ms timer.
const uint8_t SHORT_REPORT_BYTES = 30;
const uint32_t PACED_SHORT_GAP = 9000, PACED_LONG_GAP = 17000;

// A step counts for at most this many periods in kicks, and so does a lone stall in the mean period.
const uint8_t MOST_PERIODS = 8;

// One update obeys at most this many frames, so that a flood cannot hold up the sketch.
const uint8_t MOST_FRAMES = 32;

}  // namespace

void Core::add(Part &part) {
  uint8_t joints = part.joints(), sensors = part.kind_ == Kind::sensor;
  Part **last = &parts_;
  for (; *last; last = &(*last)->next_) {
    joints += (*last)->joints();
    sensors += (*last)->kind_ == Kind::sensor;
  }
  if (port_.micros) mistake_ = ADDED_LATE;
  else if (part.board_) mistake_ = ADDED_TWICE;
  else if (joints > MAX_JOINTS) mistake_ = TOO_MANY_JOINTS;
  else if (sensors > MAX_SENSORS) mistake_ = TOO_MANY_SENSORS;
  else if (partCount_ == MAX_PARTS) mistake_ = TOO_MANY_PARTS;
  else {
    *last = &part;
    part.board_ = this;
    partCount_++;
  }
}

void Core::start(const Port &port) {
  const float rate = rate_ >= LOWEST_RATE && rate_ <= HIGHEST_RATE ? rate_ : LOWEST_RATE;
  period_ = static_cast<uint32_t>(1e6f / rate + 0.5f);
  meanPeriodQ7_ = period_ << 7;
  owed_ = period_ / 2;
  blend_ = 1 - expf(-TURN * VELOCITY_CUTOFF_HZ / rate);
  for (Part *part = parts_; part; part = part->next_) part->start();
  port_ = port;
  sender_.finish(sender_.begin(MESSAGE_STARTING));
  sender_.flush(port_);
}

void Core::update() {
  if (!port_.micros) return;
  if (!hasStepped_) checkJacobians();
  const uint32_t now = port_.micros();
  if (!hasStepped_) {
    dueAt_ = now;
    steppedAt_ = now - period_;
    hasStepped_ = true;
  }
  // The step comes first, so that after a stall the timeout acts before any old command is read.
  if (isStepDue(now)) {
    step(now);
    listen();
    if (sender_.isFree() && !reply_.isDue && now - reportedAt_ >= reportGap_) sendReport(now);
  } else {
    listen();
  }
  // A slow loop finds several frames waiting. If it took only one, it would fall ever further behind.
  for (uint8_t left = MOST_FRAMES; left && receiver_.hasFrame(); left--) {
    serve();
    receiver_.release();
    if (reply_.isDue || isStepDue(port_.micros())) break;
    listen();
  }
  if (reply_.isDue && sender_.isFree()) sendReply();
  sender_.flush(port_);
}

// It waits for the first update, since `setup` may state the kinematics after `begin`.
void Core::checkJacobians() {
  for (Part *part = parts_; part && !mistake_; part = part->next_) {
    if (const uint8_t joint = part->findWrongJoint()) mistake_ = WRONG_JACOBIAN + joint - 1;
  }
}

void Core::listen() {
  if (port_.read) receiver_.listen(port_);
}

void Core::step(uint32_t now) {
  Elapsed elapsed;
  elapsed.micros = now - steppedAt_;
  elapsed.seconds = elapsed.micros * 1e-6f;
  elapsed.rate = 1 / elapsed.seconds;
  elapsed.blend = blend_;
  const uint32_t longest = MOST_PERIODS * period_;
  const uint32_t counted = elapsed.micros < longest ? elapsed.micros : longest;
  elapsed.periods = 0;
  for (owed_ += counted; owed_ >= period_; owed_ -= period_) elapsed.periods++;
  measurePeriod(elapsed.micros);

  // A late step is made up for, but a very short one would make the velocity noisy.
  const uint32_t late = now - dueAt_;
  dueAt_ = now + period_ - (late < period_ / 2 ? late : period_ / 2);
  steppedAt_ = now;
  for (Part *part = parts_; part; part = part->next_) part->step(elapsed);
}

// The mean starts short and grows to 128 steps, so that it is true by the time that a host reads it.
void Core::measurePeriod(uint32_t micros) {
  const uint16_t period = micros < 0xffff ? micros : 0xffff;
  uint32_t longest = MOST_PERIODS * period_;
  if (longest < lastPeriod_) longest = lastPeriod_;
  lastPeriod_ = period;
  const uint32_t counted = period < longest ? period : longest;
  if (meanShift_ == 7) {
    meanPeriodQ7_ += counted - (meanPeriodQ7_ >> 7);
    return;
  }
  meanPeriodQ7_ += (counted << (7 - meanShift_)) - (meanPeriodQ7_ >> meanShift_);
  if (++measuredSteps_ == 4u << meanShift_) meanShift_++;
}

void Core::serve() {
  const uint8_t type = receiver_.type();
  // The board's own messages come back on a line that is looped, and get no answer.
  if (type >= MESSAGE_STATE || (!isGreeted_ && type != MESSAGE_HELLO)) return;
  echo_ = receiver_.sequence();
  Reader in = receiver_.payload();
  const uint8_t first = in.u8();
  uint8_t result = RESULT_DONE;
  switch (type) {
    case MESSAGE_COMMAND:
      if (Part *part = partAt(first)) part->command(in, isAllowed_);
      return;
    case MESSAGE_NUDGE:
      if (Part *part = partAt(first)) part->nudge(in);
      return;
    case MESSAGE_PACE:
      isPaced_ = first;
      return;
    case MESSAGE_HELLO:
      // Opening the port resets few boards, so nothing of the last connection may stay.
      stop();
      isGreeted_ = true;
      isPaced_ = false;
      break;
    case MESSAGE_DESCRIBE:
      if (first > partCount_) result = RESULT_INVALID;
      break;
    case MESSAGE_HOME:
      stop();
      for (Part *part = parts_; part; part = part->next_) part->goHome();
      break;
    case MESSAGE_ALLOW:
      isAllowed_ = !mistake_;
      if (mistake_) result = RESULT_INVALID;
      break;
    default:
      result = RESULT_UNKNOWN;
  }
  reply_ = {true, type, echo_, result, first};
}

void Core::stop() {
  isAllowed_ = false;
  for (Part *part = parts_; part; part = part->next_) part->stop();
}

Part *Core::partAt(uint8_t index) const {
  Part *part = parts_;
  for (; part && index; index--) part = part->next_;
  return part;
}

void Core::sendReply() {
  Writer out = sender_.begin(MESSAGE_REPLY);
  out.u8(reply_.type);
  out.u8(reply_.sequence);
  out.u8(reply_.result);
  const bool describes = reply_.type == MESSAGE_DESCRIBE && reply_.result == RESULT_DONE;
  if (reply_.type == MESSAGE_HELLO) {
    out.u8(PROTOCOL_VERSION);
    for (uint8_t number : LIBRARY_VERSION) out.u8(number);
  } else if (describes && reply_.index == 0) {
    out.u8(partCount_);
    out.u8(mistake_);
    out.u8(MICROS_PER_BYTE_IN);
    out.f32(rate_);
    out.text(name_);
  } else if (describes) {
    const Part &part = *partAt(reply_.index - 1);
    out.u8(static_cast<uint8_t>(part.kind_));
    out.text(part.name_);
    part.describe(out);
  }
  sender_.finish(out);
  reply_.isDue = false;
}

void Core::sendReport(uint32_t now) {
  Writer out = sender_.begin(MESSAGE_REPORT);
  out.u16((isGreeted_ ? FLAG_GREETED : 0) | (isAllowed_ ? FLAG_ZEROED : 0) |
          (isPaced_ ? FLAG_PACED : 0));
  out.u8(echo_);
  out.u16(static_cast<uint16_t>(meanPeriodQ7_ >> 7));
  for (Part *part = parts_; part; part = part->next_) part->report(out);
  sender_.finish(out);
  reportedAt_ = now;

  if (isPaced_) {
    reportGap_ = sender_.length() <= SHORT_REPORT_BYTES ? PACED_SHORT_GAP : PACED_LONG_GAP;
    return;
  }
  uint32_t gap = static_cast<uint16_t>(sender_.length()) * MICROS_PER_BYTE_OUT;
  if (gap < SHORTEST_REPORT_GAP) gap = SHORTEST_REPORT_GAP;
  if (gap > LONGEST_REPORT_GAP) gap = LONGEST_REPORT_GAP;
  // Reports follow steps, so the step that is nearest in time sends it.
  reportGap_ = gap > period_ / 2 ? gap - period_ / 2 : 0;
}

}  // namespace tactum
