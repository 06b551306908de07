#include "guard.h"

namespace tactum {
namespace {

// The ceiling rises to the full force in 200 ms, and falls from it in 20 ms.
const float RISE_PER_SECOND = 5, FALL_PER_SECOND = 50;

// d(heat)/dt = load^2 - continuous^2. The budget lasts this long at full force from cold.
const float FULL_FORCE_SECONDS = 10;

// With a wrong polarity the board cannot tell which way it pushes, so either way counts.
const float DRIVING_LOAD = 0.245f;
const uint32_t OVERSPEED_MICROS = 3000;

// Full force that reverses this often, each time within the gap, is a loop gone unstable.
const uint8_t MAX_REVERSALS = 8;
const uint32_t REVERSAL_GAP_MICROS = 120000;

// A runaway is reported for at least this long, so that the host cannot miss it.
const uint32_t RUNAWAY_HOLD_MICROS = 100000;

}  // namespace

void Guard::setContinuous(float share) {
  continuous_ = share;
  cooling_ = share * share;
  // A motor that can give its full force for ever spends nothing, and any budget will do.
  budget_ = share < 1 ? FULL_FORCE_SECONDS * (1 - cooling_) : 1;
}

void Guard::ramp(bool isLive, const Elapsed &elapsed) {
  if (runaway_) {
    if (sinceRunawayMicros_ < RUNAWAY_HOLD_MICROS) sinceRunawayMicros_ += elapsed.micros;
    else if (acknowledged_) runaway_ = false;
    return;
  }
  const float goal = !isLive ? 0 : hot_ ? continuous_ : 1;
  if (ceiling_ == goal) return;
  const bool rises = ceiling_ < goal;
  ceiling_ += (rises ? RISE_PER_SECOND : -FALL_PER_SECOND) * elapsed.seconds;
  if (rises != (ceiling_ < goal)) ceiling_ = goal;
}

void Guard::watch(float load, bool isFast, bool hasReversed, const Elapsed &elapsed) {
  heat_ += (load * load - cooling_) * elapsed.seconds;
  if (heat_ <= 0) {
    heat_ = 0;
    hot_ = false;
  } else if (heat_ >= budget_) {
    heat_ = budget_;
    hot_ = true;
  } else if (hot_ && heat_ < budget_ / 2) {
    hot_ = false;
  }
  const bool bolts = isBolting(isFast && load >= DRIVING_LOAD, elapsed.micros);
  if (!isOscillating(hasReversed, elapsed.micros) && !bolts) return;
  runaway_ = true;
  acknowledged_ = false;
  ceiling_ = 0;
  sinceRunawayMicros_ = fastMicros_ = reversals_ = 0;
}

bool Guard::isBolting(bool isDrivenFast, uint32_t micros) {
  fastMicros_ = isDrivenFast ? fastMicros_ + micros : 0;
  return fastMicros_ >= OVERSPEED_MICROS;
}

bool Guard::isOscillating(bool hasReversed, uint32_t micros) {
  if (sinceReversalMicros_ < REVERSAL_GAP_MICROS) sinceReversalMicros_ += micros;
  else reversals_ = 0;
  if (hasReversed) {
    reversals_++;
    sinceReversalMicros_ = 0;
  }
  return reversals_ >= MAX_REVERSALS;
}

}  // namespace tactum
