#include "axis.h"

#include <math.h>

namespace tactum {

void Axis::linear(float travel, float countsPerMetre) {
  kind_ = Kind::linear;
  travel_ = travel;
  radius_ = 1;
  joint_.linear(countsPerMetre);
}

void Axis::rotary(float travel, float countsPerTurn, float radius) {
  kind_ = Kind::rotary;
  travel_ = travel;
  radius_ = radius;
  joint_.rotary(countsPerTurn);
}

void Axis::endless(float countsPerTurn, float radius) {
  rotary(INFINITY, countsPerTurn, radius);
  kind_ = Kind::endless;
}

void Axis::prepare() {
  joint_.lever_ = radius_;
  joint_.motor(maxForce_);
  metresPerCount_ = joint_.unitsPerCount_ * radius_;
}

// Counts are subtracted as whole numbers, and the host keeps the origin near the handle. So a float
// only ever holds a short distance, however many turns the axis has made.
void Axis::locate(float *position, float *moved) {
  const uint32_t counts = joint_.counts_;
  position[0] = static_cast<int32_t>(counts - origin_) * metresPerCount_;
  moved[0] = static_cast<int32_t>(counts - lastCounts_) * metresPerCount_;
  lastCounts_ = counts;
}

float Axis::effortsFor(const float *force, float *efforts) const {
  efforts[0] = force[0] * radius_;
  return 1;
}

}  // namespace tactum
