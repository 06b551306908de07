#include "five_bar.h"

#include <math.h>

namespace tactum {
namespace {

// With the forearms in line the Jacobian is unbounded, and one count can turn the force round. So
// the force is whole while the sine of the angle between them is above this, and gone at half.
const float SAFE_SINE = 0.2f;

}  // namespace

void FiveBar::lengths(float upperArm, float forearm, float base) {
  upperArm_ = upperArm;
  forearmSquared_ = forearm * forearm;
  base_ = base;
  trustPerCross_ = 2 / (SAFE_SINE * forearmSquared_);
}

float FiveBar::solve(const float *joints, Pose &pose) {
  // Each upper arm, from its motor to its elbow.
  const float ax = upperArm_ * cosf(joints[0]), ay = upperArm_ * sinf(joints[0]);
  const float bx = upperArm_ * cosf(joints[1]), by = upperArm_ * sinf(joints[1]);
  listen();
  const float spanX = base_ + bx - ax, spanY = by - ay;
  // The handle is on the left of the span between the elbows, this many spans from its middle.
  const float rise = sqrtf(forearmSquared_ / (spanX * spanX + spanY * spanY) - 0.25f);
  if (!(rise > 0 && rise < INFINITY)) return 0;
  // The forearms u and v, from each elbow to the handle.
  const float ux = 0.5f * spanX - rise * spanY, uy = 0.5f * spanY + rise * spanX;
  const float vx = ux - spanX, vy = uy - spanY;
  pose.position[0] = ax + ux;
  pose.position[1] = ay + uy;

  // A forearm keeps its length: u . dP = u . dA, and v . dP = v . dB.
  const float cross = ux * vy - uy * vx;
  const float first = (ax * uy - ay * ux) / cross, second = (bx * vy - by * vx) / cross;
  pose.jacobian[0][0] = first * vy;
  pose.jacobian[1][0] = -first * vx;
  pose.jacobian[0][1] = -second * uy;
  pose.jacobian[1][1] = second * ux;
  const float trust = cross * trustPerCross_ - 1;
  return pose.position[1] <= 0 || trust < 0 ? 0 : trust < 1 ? trust : 1;
}

}  // namespace tactum
