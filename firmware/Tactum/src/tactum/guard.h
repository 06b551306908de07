// What keeps a motor safe, whatever the host sends.
#pragma once
#include "servo.h"

namespace tactum {

// Runs out when commands stop, or when they show that the host has stopped reading.
class Timeout {
 public:
  // `heard` is the sequence number of the newest frame that the host has read.
  void feed(uint8_t heard) {
    if (heard != heard_) left_ = TIMEOUT_MICROS;
    heard_ = heard;
  }

  void expire() {
    left_ = 0;
    heard_ = -1;
  }

  void advance(uint32_t micros) { left_ = micros < left_ ? left_ - micros : 0; }
  bool hasExpired() const { return left_ == 0; }

 private:
  static const uint32_t TIMEOUT_MICROS = 60000;

  uint32_t left_ = 0;
  int16_t heard_ = -1;
};

// The ramp, the runaway cut-off and the heat budget. Forces are shares of the motor's full force.
class Guard {
 public:
  // What the motor can give for ever.
  void setContinuous(float share);

  // The most that the motor may give now.
  float ceiling() const { return ceiling_; }
  bool isHot() const { return hot_; }
  bool hasRunAway() const { return runaway_; }
  // The share of the heat budget that is spent.
  float heat() const { return heat_ / budget_; }

  void restartRamp() { ceiling_ = 0; }

  // The host has turned the force off, so a runaway may end.
  void acknowledge() { acknowledged_ = true; }

  // Call it before each step's force. `isLive` says that a fresh command wants one.
  void ramp(bool isLive, const Elapsed &elapsed);

  // Call it after. `load` is what the motor was given, and `hasReversed` says that the force is at
  // its limit, against the last that was.
  void watch(float load, bool isFast, bool hasReversed, const Elapsed &elapsed);

 private:
  bool isBolting(bool isDrivenFast, uint32_t micros);
  bool isOscillating(bool hasReversed, uint32_t micros);

  float ceiling_ = 0;
  float continuous_ = 0.5f, cooling_ = 0.25f, budget_ = 7.5f, heat_ = 0;
  bool hot_ = false, runaway_ = false, acknowledged_ = false;
  uint8_t reversals_ = 0;
  uint32_t fastMicros_ = 0, sinceReversalMicros_ = 0, sinceRunawayMicros_ = 0;
};

}  // namespace tactum
