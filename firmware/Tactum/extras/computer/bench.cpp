// Stands in for a sketch's sensors and motors. Each joint is the mass and the damper that the
// sketch states, as the hand meets them. While a scene's force is on, a hand sways it to and fro.
#include <map>

#include "Arduino.h"
#include "tactum/joint.h"

namespace tactum {
namespace {

// The hand is a mass, pulled by a spring and a damper toward its aim: kg, N*s/m and N/m.
const double HAND_MASS = 0.15, HAND_DAMPING = 5, HAND_STIFFNESS = 200;

// Its aim sways by this share of the travel each way, and by at most this far, m.
const double SWAY_SHARE = 0.3, LONGEST_SWAY = 0.06;
const double SWAY_HZ = 0.25;

// For an axis with no motor, which need not state its mechanics: kg.
const double USUAL_MASS = 0.05;

// While the computer is busy elsewhere the mechanism waits too, so no force is held for longer, s.
const double LONGEST_STEP = 0.002;
const int SUBSTEPS = 20;

// Build with -DTACTUM_REVERSED_MOTOR to see what happens when the motors' wires are swapped.
#ifdef TACTUM_REVERSED_MOTOR
const int MOTOR_POLARITY = -1;
#else
const int MOTOR_POLARITY = 1;
#endif

struct Mechanism {
  double mass, damping, travel, swayHz;
  double position, velocity, force, heldFor;
  bool isHeld;
  unsigned long movedAt;

  void advance(double step) {
    const double sway = fmin(SWAY_SHARE * travel, LONGEST_SWAY);
    const double aim = sway * sin(TWO_PI * swayHz * heldFor);
    const double pull = isHeld ? HAND_STIFFNESS * (aim - position) : 0;
    const double allMass = mass + (isHeld ? HAND_MASS : 0);
    const double allDamping = damping + (isHeld ? HAND_DAMPING : 0);
    // The damper is implicit, so any value that a sketch states is stable.
    velocity = (allMass * velocity + (force + pull) * step) / (allMass + allDamping * step);
    position += velocity * step;
    if (fabs(position) > travel / 2) {
      position = copysign(travel / 2, position);
      velocity = 0;
    }
    heldFor = isHeld ? heldFor + step : 0;
  }
};

std::map<const Joint *, Mechanism> mechanisms;

}  // namespace

void Bench::mount(const Joint &joint, float mass, float damping, float travel) {
  Mechanism mechanism = {};
  mechanism.mass = mass > 0 ? mass : USUAL_MASS;
  mechanism.damping = damping > 0 ? damping : 0;
  mechanism.travel = travel > 0 ? travel : 0;
  // Each joint has its own pace, so that a point wanders over its workspace.
  mechanism.swayHz = SWAY_HZ / (1 + 0.4 * mechanisms.size());
  mechanism.movedAt = micros();
  mechanisms[&joint] = mechanism;
}

long Bench::read(const Joint &joint) {
  Mechanism &mechanism = mechanisms[&joint];
  const unsigned long now = micros();
  const double elapsed = fmin((now - mechanism.movedAt) * 1e-6, LONGEST_STEP);
  mechanism.movedAt = now;
  for (int substep = 0; substep < SUBSTEPS; substep++) mechanism.advance(elapsed / SUBSTEPS);
  const double counts = mechanism.position / (joint.lever_ * joint.unitsPerCount_);
  return fabs(counts) < 1e15 ? lround(counts) : 0;
}

void Bench::apply(const Joint &joint, float effort) {
  mechanisms[&joint].force = effort == 0 ? 0 : MOTOR_POLARITY * effort / joint.lever_;
}

// As a person would, when the host asks for the zero.
void Bench::centre(const Joint &joint) {
  Mechanism &mechanism = mechanisms[&joint];
  mechanism.position = mechanism.velocity = 0;
}

void Bench::hold(const Joint &joint, bool isHeld) { mechanisms[&joint].isHeld = isHeld; }

}  // namespace tactum
