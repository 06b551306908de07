// A pantograph: two motors, each with an upper arm, whose forearms meet at the handle.
#pragma once
#include "point.h"

namespace tactum {

// The left motor is at the origin, the right one at (base, 0), and the handle at y > 0. Each joint
// is its upper arm's angle, anticlockwise from +x.
class FiveBar : public Point {
 public:
  FiveBar(const char *name, Joint &left, Joint &right) : Point(name, left, right) {}

  // From a motor to its elbow, from an elbow to the handle, and between the motors, m.
  void lengths(float upperArm, float forearm, float base);

 private:
  float solve(const float *joints, Pose &pose) override;

  float upperArm_ = 0, forearmSquared_ = 0, base_ = 0, trustPerCross_ = 0;
};

}  // namespace tactum
