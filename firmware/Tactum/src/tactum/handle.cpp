#include "handle.h"

#include <math.h>

namespace tactum {
namespace {

const float USUAL_MAX_SPEED = 2;

// A nudge is at most this share of a motor's force, and ends after this long.
const float NUDGE_SHARE = 0.25f;
const uint32_t NUDGE_MICROS = 3000000;

// The full force, in a report.
const float REPORTED_FULL_FORCE = 16384;

const uint8_t STATUS_SINGULAR = 1;
const uint8_t JOINT_HAS_MOTOR = 1, JOINT_HAS_SENSOR = 2, JOINT_IS_ABSOLUTE = 4;

}  // namespace

void Handle::start() {
  prepare();
  fullForce_ = maxForce_ / radius_;
  const bool hasMotor = fullForce_ > 0 && fullForce_ < INFINITY && continuousForce_ > 0;
  if (hasMotor) {
    reportScale_ = REPORTED_FULL_FORCE / fullForce_;
    guard_.setContinuous(continuousForce_ < maxForce_ ? continuousForce_ / maxForce_ : 1);
  } else {
    fullForce_ = 0;
  }
  const float fast = maxSpeed_ > 0 ? maxSpeed_ * radius_ : USUAL_MAX_SPEED;
  fastSquared_ = fast * fast;
  for (uint8_t at = 0; at < dimensions_; at++) {
    Joint &joint = *joints_[at];
    joint.loadPerEffort_ = joint.maxEffort_ > 0 ? 1 / joint.maxEffort_ : 0;
#ifdef TACTUM_ON_COMPUTER
    const float perMetre = 1 / (radius_ * radius_);
    Bench::mount(joint, mass_ * perMetre, damping_ * perMetre, travel_ * radius_);
#endif
  }
  cutMotors();
}

void Handle::cutMotors() {
  memset(force_, 0, sizeof force_);
  applyEfforts(force_);
}

void Handle::describe(Writer &out) const {
  out.u8(dimensions_);
  const float numbers[] = {travel_, radius_,  maxForce_,     continuousForce_,
                           mass_,   damping_, maxStiffness_, maxSpeed_};
  for (float number : numbers) out.f32(number);
  for (uint8_t at = 0; at < dimensions_; at++) {
    const Joint &joint = *joints_[at];
    out.u8((joint.apply_ ? JOINT_HAS_MOTOR : 0) | (joint.read_ ? JOINT_HAS_SENSOR : 0) |
           (joint.isAbsolute_ ? JOINT_IS_ABSOLUTE : 0));
    out.f32(joint.countsPerSpan_);
    out.f24(joint.unitsPerCount_ * joint.lever_);
    out.f24(joint.maxEffort_ / joint.lever_);
  }
}

void Handle::report(Writer &out) const {
  out.u8((isSingular_ ? STATUS_SINGULAR : 0) | (timeout_.hasExpired() ? FLAG_TIMED_OUT : 0) |
         (guard_.hasRunAway() ? FLAG_RUNAWAY : 0) | (guard_.isHot() ? FLAG_HOT : 0) |
         (isClipped_ ? FLAG_CLIPPED : 0));
  reportPosition(out);
  for (uint8_t axis = 0; axis < dimensions_; axis++) {
    out.f24(servo_.velocity[axis]);
    out.u16(static_cast<int16_t>(force_[axis] * reportScale_));
  }
}

void Handle::step(const Elapsed &elapsed) {
  float position[3], moved[3], efforts[3] = {};
  readJoints();
  locate(position, moved);
  if (isTracking_) servo_.track(moved, elapsed);
  isTracking_ = true;
  listen();

  timeout_.advance(elapsed.micros);
  guard_.ramp(mode_ != Mode::off && !timeout_.hasExpired(), elapsed);
  memset(force_, 0, sizeof force_);
  isClipped_ = false;
  float load = 0;
  if (guard_.ceiling() > 0) {
    load = mode_ == Mode::feel ? render(position, elapsed, efforts) : renderNudge(elapsed, efforts);
  }
  applyEfforts(efforts);
  listen();

  const bool isFast = dot(servo_.velocity, servo_.velocity, dimensions_) > fastSquared_;
  guard_.watch(load, isFast, isClipped_ && hasReversed(), elapsed);
  if (guard_.hasRunAway() && load > 0) cutMotors();
}

// Returns the load of the motor that works hardest. Every limit keeps the force's direction.
float Handle::render(const float *position, const Elapsed &elapsed, float *efforts) {
  float force[3], wanted[3];
  servo_.render(position, elapsed, force, [this] { listen(); });
  const float size = sizeOf(force, dimensions_);
  const float trust = effortsFor(force, wanted);
  float load = 0;
  for (uint8_t at = 0; at < dimensions_; at++) {
    const float own = fabsf(wanted[at]) * joints_[at]->loadPerEffort_;
    // A NaN fails every comparison, so it ends here too.
    if (!(own < INFINITY)) return 0;
    if (own > load) load = own;
  }
  if (!(size < INFINITY)) return 0;

  const float ceiling = guard_.ceiling();
  const float allowed = ceiling * fullForce_;
  const float most = limit_ < allowed ? limit_ : allowed;
  float share = size > most ? most / size : 1;
  if (share * load > ceiling) share = ceiling / load;
  // The ramp is no clipping.
  isClipped_ = size > limit_ || trust < 1 || (share < 1 && (ceiling == 1 || guard_.isHot()));
  if (trust < 1) share *= trust;
  for (uint8_t at = 0; at < dimensions_; at++) {
    force_[at] = share * force[at];
    efforts[at] = share * wanted[at];
  }
  return share * load;
}

float Handle::renderNudge(const Elapsed &elapsed, float *efforts) {
  if (mode_ != Mode::nudge || nudgeMicros_ >= NUDGE_MICROS) return 0;
  nudgeMicros_ += elapsed.micros;
  const float size = fabsf(nudgeShare_);
  const float load = size < guard_.ceiling() ? size : guard_.ceiling();
  const float effort = load * joints_[nudgedJoint_]->maxEffort_;
  if (!(effort < INFINITY)) return 0;
  efforts[nudgedJoint_] = nudgeShare_ < 0 ? -effort : effort;
  return load;
}

bool Handle::hasReversed() {
  const bool isAgainst = dot(force_, lastClipped_, dimensions_) < 0;
  memcpy(lastClipped_, force_, sizeof force_);
  return isAgainst;
}

void Handle::command(Reader &in, bool isAllowed) {
  timeout_.feed(in.u8());
  limit_ = in.f24();
  // A Feel that cannot be read ends the force, but only the host's own "off" ends a runaway.
  if (limit_ == 0 && in.isGood()) guard_.acknowledge();
  if (!isAllowed || !(limit_ > 0)) return enter(Mode::off);
  readOrigin(in);
  enter(servo_.accept(in) ? Mode::feel : Mode::off);
}

void Handle::nudge(Reader &in) {
  timeout_.feed(in.u8());
  const uint8_t joint = in.u8();
  const int16_t size = in.i16();
  if (!in.isGood() || joint >= dimensions_ || size == 0) return enter(Mode::off);
  nudgedJoint_ = joint;
  nudgeShare_ = size * (NUDGE_SHARE / 32768);
  enter(Mode::nudge);
}

void Handle::enter(Mode mode) {
  if (mode != Mode::feel) servo_.clear();
  if (mode != Mode::nudge) nudgeMicros_ = 0;
  if (mode != mode_) guard_.restartRamp();
  mode_ = mode;
#ifdef TACTUM_ON_COMPUTER
  for (uint8_t at = 0; at < dimensions_; at++) Bench::hold(*joints_[at], mode == Mode::feel);
#endif
}

void Handle::goHome() {
#ifdef TACTUM_ON_COMPUTER
  for (uint8_t at = 0; at < dimensions_; at++) Bench::centre(*joints_[at]);
#endif
  readJoints();
  for (uint8_t at = 0; at < dimensions_; at++) {
    if (!joints_[at]->isAbsolute_) joints_[at]->zero_ += joints_[at]->counts_;
  }
  // The position jumps, and that is no motion.
  isTracking_ = false;
}

void Handle::stop() {
  timeout_.expire();
  guard_.acknowledge();
  enter(Mode::off);
}

void Handle::readJoints() {
  for (uint8_t at = 0; at < dimensions_; at++) {
    Joint &joint = *joints_[at];
    long counts = joint.read_ ? joint.read_() : 0;
#ifdef TACTUM_ON_COMPUTER
    counts = Bench::read(joint);
#endif
    joint.counts_ = static_cast<uint32_t>(counts) - joint.zero_;
  }
}

void Handle::applyEfforts(const float *efforts) {
  for (uint8_t at = 0; at < dimensions_; at++) {
    const Joint &joint = *joints_[at];
    if (!joint.apply_) continue;
    // A motor whose limit was never stated gets nothing.
    const float effort = joint.maxEffort_ > 0 ? efforts[at] : 0;
    joint.apply_(effort);
#ifdef TACTUM_ON_COMPUTER
    Bench::apply(joint, effort);
#endif
  }
}

}  // namespace tactum
