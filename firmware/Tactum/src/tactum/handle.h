// What a hand holds: an axis or a point. Every force to a motor passes through here.
#pragma once
#include "joint.h"
#include "parts.h"

namespace tactum {

// On an axis that turns, the units are N*m, kg*m^2 and rad. Otherwise they are N, kg and m.
class Handle : public Part {
 public:
  // The most that it may give, and what it can give for ever. That is half, unless it is stated.
  void motor(float maxForce) { motor(maxForce, maxForce / 2); }
  void motor(float maxForce, float continuousForce) {
    maxForce_ = maxForce;
    continuousForce_ = continuousForce;
  }

  // The moving mass and its own damping. The host works out from them how stiff a wall may be.
  void mechanics(float mass, float damping) {
    mass_ = mass;
    damping_ = damping;
  }

  // Lowers that limit, for a device that buzzes.
  void maxStiffness(float stiffness) { maxStiffness_ = stiffness; }

  // A motor that drives it faster has run away. Unless it is stated, it is 2 m/s at the hand.
  void maxSpeed(float speed) { maxSpeed_ = speed; }

 protected:
  Handle(Kind kind, const char *name, uint8_t dimensions)
      : Part(kind, name), dimensions_(dimensions), servo_(dimensions) {}

  // Gives the joints their levers and limits.
  virtual void prepare() {}
  // Works out, from the joints' counts, the position from the origin and the last move, m.
  virtual void locate(float * /* position */, float * /* moved */) {}
  // Returns the share of a force that this pose may get.
  virtual float effortsFor(const float * /* force */, float * /* efforts */) const { return 0; }
  virtual void readOrigin(Reader &) {}
  virtual void reportPosition(Writer &) const {}

  const uint8_t dimensions_;
  Joint *joints_[3] = {};
  float travel_ = 0, maxForce_ = 0;
  // The metres that the hand moves for one unit of the sketch.
  float radius_ = 1;
  // Whether the pose has little leverage, or is none that the linkage can take.
  bool isSingular_ = false;

 private:
  enum class Mode : uint8_t { off, feel, nudge };

  uint8_t joints() const override { return dimensions_; }
  void start() override;
  void describe(Writer &out) const override;
  void report(Writer &out) const override;
  void step(const Elapsed &elapsed) override;
  void command(Reader &in, bool isAllowed) override;
  void nudge(Reader &in) override;
  void goHome() override;
  void stop() override;

  void enter(Mode mode);
  void cutMotors();
  void readJoints();
  void applyEfforts(const float *efforts);
  float render(const float *position, const Elapsed &elapsed, float *efforts);
  float renderNudge(const Elapsed &elapsed, float *efforts);
  bool hasReversed();

  float continuousForce_ = 0, mass_ = 0, damping_ = 0, maxStiffness_ = 0, maxSpeed_ = 0;
  // At the hand: N, report units for a newton, and (m/s)^2.
  float fullForce_ = 0, reportScale_ = 0, fastSquared_ = 0;

  Servo servo_;
  Guard guard_;
  Timeout timeout_;
  Mode mode_ = Mode::off;
  bool isTracking_ = false, isClipped_ = false;
  float limit_ = 0, force_[3] = {}, lastClipped_[3] = {};
  uint8_t nudgedJoint_ = 0;
  float nudgeShare_ = 0;
  uint32_t nudgeMicros_ = 0;
};

}  // namespace tactum
