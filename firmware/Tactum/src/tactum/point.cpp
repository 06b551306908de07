#include "point.h"

#include <math.h>

namespace tactum {
namespace {

// The Jacobian is tried over this share of a metre or a turn, and at most this far from home.
const float TRIAL_STEP = 0.0005f, TRIAL_REACH = 0.05f;

// It may be out by this share, and a float's position by this share of itself.
const float JACOBIAN_TOLERANCE = 0.1f, ROUNDING = 1e-6f;

}  // namespace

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

// A wrong Jacobian passes the check of each motor, and then turns every force. A transposed one can
// be right at home, so each joint is also moved each way, by a third of the workspace.
uint8_t Point::findWrongJoint() {
  for (uint8_t trial = 0; trial <= 2 * dimensions_; trial++) {
    float joints[3] = {};
    for (uint8_t at = 0; at < dimensions_; at++) joints[at] = joints_[at]->home_;
    if (trial > 0) {
      const uint8_t moved = (trial - 1) / 2;
      const float wanted = travel_ / (3 * joints_[moved]->lever_);
      const float most = TRIAL_REACH * joints_[moved]->span();
      const float reach = wanted < most ? wanted : most;
      joints[moved] += trial & 1 ? reach : -reach;
    }
    for (uint8_t at = 0; at < dimensions_; at++) {
      if (isColumnWrong(joints, at)) return at + 1;
    }
  }
  return 0;
}

// Compares the Jacobian with the move from a step before this pose to a step after it.
bool Point::isColumnWrong(float *joints, uint8_t at) {
  const float middle = joints[at], step = TRIAL_STEP * joints_[at]->span();
  Pose poses[3] = {};
  bool isPossible = step > 0;
  for (uint8_t side = 0; side < 3 && isPossible; side++) {
    joints[at] = middle + (side - 1) * step;
    isPossible = solve(joints, poses[side]) > 0;
  }
  joints[at] = middle;
  float error = 0, allowed = 0;
  for (uint8_t axis = 0; axis < dimensions_; axis++) {
    const float here = poses[1].position[axis];
    const float before = here - poses[0].position[axis], after = poses[2].position[axis] - here;
    error += fabsf(before + after - 2 * step * poses[1].jacobian[axis][at]);
    // Where the path bends sharply, as near a singular pose, the move says less about the slope.
    allowed += JACOBIAN_TOLERANCE * fabsf(before + after) + fabsf(after - before) +
               ROUNDING * fabsf(here);
  }
  return isPossible && allowed < INFINITY && !(error <= allowed);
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
