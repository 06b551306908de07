// A handle with one joint.
#pragma once
#include "handle.h"

namespace tactum {

class Axis : public Handle {
 public:
  // Without `apply` it has no motor.
  Axis(const char *name, ReadCounts read, ApplyEffort apply = nullptr)
      : Handle(Kind::unshaped, name, 1), joint_(read, apply) {
    joints_[0] = &joint_;
  }

  // Call one of these three. `travel` is from end to end, in m or rad, and `radius` is from the
  // pivot to the hand, m. A negative number of counts reverses the sensor.
  void linear(float travel, float countsPerMetre);
  void rotary(float travel, float countsPerTurn, float radius);
  void endless(float countsPerTurn, float radius);

  // The sensor reads 0 in the middle, so setting the zero leaves it alone.
  void absolute() { joint_.absolute(); }

 private:
  void prepare() override;
  void locate(float *position, float *moved) override;
  float effortsFor(const float *force, float *efforts) const override;
  void readOrigin(Reader &in) override { origin_ = in.u32(); }
  void reportPosition(Writer &out) const override { out.u32(joint_.counts_); }

  Joint joint_;
  float metresPerCount_ = 0;
  uint32_t origin_ = 0, lastCounts_ = 0;
};

}  // namespace tactum
