#include "point.h"

#include <math.h>

namespace tactum {

Point::Point(const char *name, Joint &first, Joint &second) : Handle(Kind::point, name, 2) {
  joints_[0] = &first;
  joints_[1] = &second;
}

Point::Point(const char *name, Joint &first, Joint &second, Joint &third)
    : Handle(Kind::point, name, 3) {
  joints_[0] = &first;
  joints_[1] = &second;
  joints_[2] = &third;
}

float Point::solve(const float *joints, Pose &pose) {
  if (kinematics_) return kinematics_(joints, pose);
  for (uint8_t axis = 0; axis < dimensions_; axis++) {
    pose.position[axis] = joints[axis];
    pose.jacobian[axis][axis] = 1;
  }
  return 1;
}

// A home that the linkage cannot take leaves levers of zero, which the host refuses.
void Point::prepare() {
  float joints[3] = {};
  for (uint8_t at = 0; at < dimensions_; at++) joints[at] = joints_[at]->home_;
  const bool isPossible = solve(joints, pose_) > 0;
  memcpy(home_, pose_.position, sizeof home_);
  for (uint8_t at = 0; at < dimensions_; at++) {
    const float column[3] = {pose_.jacobian[0][at], pose_.jacobian[1][at], pose_.jacobian[2][at]};
    joints_[at]->lever_ = isPossible ? sizeOf(column, dimensions_) : 0;
  }
}

// In a pose that cannot be trusted at all, the position stays where it last was.
void Point::locate(float *position, float *moved) {
  float joints[3] = {};
  for (uint8_t at = 0; at < dimensions_; at++) {
    const Joint &joint = *joints_[at];
    joints[at] = joint.home_ + static_cast<int32_t>(joint.counts_) * joint.unitsPerCount_;
  }
  trust_ = solve(joints, pose_);
  for (uint8_t axis = 0; axis < dimensions_; axis++) {
    if (!(fabsf(pose_.position[axis]) < INFINITY)) trust_ = 0;
  }
  if (!(trust_ > 0)) trust_ = 0;
  isSingular_ = trust_ < 1;
  for (uint8_t axis = 0; axis < dimensions_; axis++) {
    const float now = trust_ > 0 ? pose_.position[axis] - home_[axis] : position_[axis];
    moved[axis] = now - position_[axis];
    position_[axis] = now;
    position[axis] = now - origin_[axis];
  }
}

// efforts = transpose(J) * force.
float Point::effortsFor(const float *force, float *efforts) const {
  for (uint8_t at = 0; at < dimensions_; at++) {
    const float column[3] = {pose_.jacobian[0][at], pose_.jacobian[1][at], pose_.jacobian[2][at]};
    efforts[at] = dot(column, force, dimensions_);
  }
  return trust_;
}

void Point::reportPosition(Writer &out) const {
  for (uint8_t at = 0; at < dimensions_; at++) {
    out.u16(static_cast<uint16_t>(joints_[at]->counts_));
    out.f24(position_[at]);
  }
}

}  // namespace tactum
