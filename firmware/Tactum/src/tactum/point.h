// A handle that two or three joints move in a plane or in space.
#pragma once
#include "handle.h"

namespace tactum {

struct Pose {
  // m, with x to the right, y up and z toward the person.
  float position[3];
  // jacobian[i][j] = d(position[i]) / d(joint j).
  float jacobian[3][3];
};

// Fills a pose from the joints' positions, in m or rad. It returns the share of the force that the
// pose may get: usually 1, less near a singular pose, and 0 if the linkage cannot take it.
typedef float (*Kinematics)(const float *joints, Pose &pose);

class Point : public Handle {
 public:
  Point(const char *name, Joint &first, Joint &second);
  Point(const char *name, Joint &first, Joint &second, Joint &third);

  // The side of the square or cube that it can reach around its home, m.
  void workspace(float travel) { travel_ = travel; }

  // Without it, the joints are x, y and z themselves.
  void kinematics(Kinematics function) { kinematics_ = function; }

 protected:
  virtual float solve(const float *joints, Pose &pose);

 private:
  void prepare() override;
  uint8_t findWrongJoint() override;
  bool isColumnWrong(float *joints, uint8_t at);
  void locate(float *position, float *moved) override;
  float effortsFor(const float *force, float *efforts) const override;
  void readOrigin(Reader &in) override { in.f24s(origin_, dimensions_); }
  void reportPosition(Writer &out) const override;

  Kinematics kinematics_ = nullptr;
  Pose pose_ = {};
  float trust_ = 0;
  // The pose's position at home. The other two are measured from it.
  float home_[3] = {}, position_[3] = {}, origin_[3] = {};
};

}  // namespace tactum
